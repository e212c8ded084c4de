"""Where a rendered page differs from what the reference browser made of it."""

TOLERANCE = 0.1


def differences(page, truth, tolerance=TOLERANCE):
    """A line for each box, style value or piece of visible content that differs."""
    nodes = {node.xpath: node for node in page.nodes()}
    found = []
    for xpath, box, values in truth["elements"] + [[xpath, box, None] for xpath, box, _ in truth["content"]]:
        node = nodes.get(xpath)
        rect = node and node.rect
        if (has_area(rect) or has_area(box)) and not close(rect, box, tolerance):
            found.append(f"{xpath}: {rect and [round(n, 2) for n in rect]}, browser {box}")
        elif rect and values:
            found += [
                f"{xpath}: {name} is {node.style[name]}, browser {value}"
                for name, value in zip(truth["properties"], values, strict=True)
                if not same_value(node.style[name], value)
            ]
    return found


def has_area(box):
    return box is not None and box[2] > 0 and box[3] > 0


def close(ours, theirs, pixels, share=0.0, first=0):
    if ours is None or theirs is None:
        return False
    return all(abs(a - b) <= max(pixels, share * abs(b)) for a, b in zip(ours[first:], theirs[first:], strict=True))


def same_value(ours, theirs):
    if ours.endswith("px") and theirs.endswith("px"):
        return abs(float(ours[:-2]) - float(theirs[:-2])) < 0.05
    return ours == theirs
