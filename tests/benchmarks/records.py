"""How often each field of a site record is filled: python -m tests.benchmarks.records FOLDER [--entries]."""

import argparse
import json

import vips
from vips.analysis.records.model import FIELDS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="with a folder for each site")
    parser.add_argument("--entries", action="store_true", help="print each entry, to read it against its page")
    arguments = parser.parse_args()
    records = list(vips.site_records(arguments.folder))
    for record in records if arguments.entries else ():
        for field, entries in record.fields.items():
            for entry in entries:
                print(field, entry.value, entry.marker, entry.page, sep="\t")
    counts = {field: [len(record.fields[field]) for record in records] for field in FIELDS}
    figures = {field: {"filled": sum(map(bool, each)), "entries": sum(each)} for field, each in counts.items()}
    stated = sum(any(map(record.values, ("presentation", "objective", "offer"))) for record in records)
    print(json.dumps({"sites": len(records), "with_a_statement": stated, **figures}))


if __name__ == "__main__":
    main()
