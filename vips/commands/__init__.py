"""The subcommands of `vipseg`. Each imports its work when it runs, so that `--help` is quick."""
