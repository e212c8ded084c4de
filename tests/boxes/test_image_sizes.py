import gc
import io

import pytest
from PIL import Image

from layoutlite.boxes.replaced.natural import image_size
from layoutlite.resources import Resource

FORMATS = [
    ("PNG", "RGB", {}),
    ("GIF", "P", {}),
    ("BMP", "RGB", {}),
    ("JPEG", "RGB", {}),
    ("JPEG", "RGB", {"progressive": True}),
    ("WEBP", "RGB", {}),
    ("WEBP", "RGBA", {}),
    ("WEBP", "RGB", {"lossless": True}),
    ("AVIF", "RGB", {}),
    ("ICO", "RGBA", {"sizes": [(16, 8), (40, 20)]}),
]


def encoded(kind, mode="RGB", **options):
    stream = io.BytesIO()
    Image.new(mode, (40, 20)).save(stream, kind, **options)
    return stream.getvalue()


def size_of(data, content_type=""):
    return image_size(Resource(data, "", content_type))


@pytest.mark.parametrize(("kind", "mode", "options"), FORMATS)
def test_bitmap_whole_or_cut_short(kind, mode, options):
    data = encoded(kind, mode, **options)
    assert size_of(data) == (40, 20, 2)
    assert {size_of(data[:length]) for length in range(min(len(data), 400))} <= {None, (40, 20, 2)}


@pytest.mark.parametrize("kind", ["JPEG", "AVIF"])
@pytest.mark.parametrize(("orientation", "size"), [(3, (40, 20, 2)), (6, (20, 40, 0.5))])
def test_orientation(kind, orientation, size):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert size_of(encoded(kind, exif=exif)) == size


@pytest.mark.parametrize("kind", ["TIFF", "EPS"])
def test_formats_that_no_browser_shows(kind):
    assert size_of(encoded(kind)) is None


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ('width="1in" height="3em"', (96, 48, 2)),
        ('width="100%" viewBox="0,0 30 10"', (None, None, 3)),
        ('height="5" viewBox="0 0 2 1" preserveAspectRatio="none"', (None, None, None)),
        ('height="5" viewBox="0 0 1e999 0"', (None, 5, None)),
    ],
)
def test_svg(attributes, size):
    assert size_of(f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}/>'.encode()) == size


def test_svg_needs_its_namespace_and_its_type():
    assert size_of(b"<svg/>") is None
    assert size_of(b'<svg xmlns="http://www.w3.org/2000/svg"/>', "text/plain") is None


def test_a_broken_image_leaves_nothing_for_the_collector():
    gc.collect()
    assert size_of(b"not found") is None
    assert gc.collect() == 0
