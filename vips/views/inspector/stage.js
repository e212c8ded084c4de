// The page's picture, and the marks on it. A mark is `{rect, kind, tone, label}`; only those near the view are drawn.
"use strict";

const MARGIN = 14;
const ZOOMS = [0.05, 4];
const LABEL = { height: 13, characterWidth: 6.1 };

class Stage {
  #element = byId("stage");
  #sheet = byId("sheet");
  #marks = [];
  #drawn = [0, 0];
  #fits = true;
  #zoom = 1;

  /** `onPoint(x, y, event)` and `onPick(x, y, event)` get the page's coordinates. */
  constructor({ onPoint, onLeave, onPick }) {
    const tile = ([rect, src]) => place(make("img", { loading: "lazy", alt: "", draggable: false, src }), rect);
    fill(byId("tiles"), data.picture.tiles.map(tile));
    this.#sheet.addEventListener("pointermove", (event) => onPoint(...this.#pointOf(event), event));
    this.#sheet.addEventListener("pointerleave", onLeave);
    this.#sheet.addEventListener("click", (event) => onPick(...this.#pointOf(event), event));
    this.#element.addEventListener("scroll", () => {
      const [top, bottom] = this.#inSight(0);
      if (top < this.#drawn[0] || bottom > this.#drawn[1]) this.#draw();
    });
    new ResizeObserver(() => (this.#fits ? this.fit() : this.#draw())).observe(this.#element);
    this.fit();
  }

  fit() {
    this.#setZoom(Math.min((this.#element.clientWidth - 2 * MARGIN) / data.picture.windowWidth, 1));
    this.#element.scrollLeft = 0;
    this.#fits = true;
  }

  zoomBy(factor) {
    this.#setZoom(this.#zoom * factor);
    this.#fits = false;
  }

  showMarks(marks) {
    this.#marks = marks;
    this.#draw();
  }

  /** The layers `selection` and `hover` have one mark or none. */
  outline(layer, item) {
    fill(byId(layer), item?.rect && markElement({ rect: item.rect, kind: "outline", label: item.name }, true));
    byId(layer).firstChild?.classList.toggle("at-top", item.rect[1] * this.#zoom < LABEL.height);
  }

  /** Scroll to a rectangle, unless enough of it is in sight. */
  reveal([x, y, width, height]) {
    const element = this.#element;
    const scrolled = (start, size, from, room) => {
      const seen = Math.min(start + size, from + room) - Math.max(start, from);
      return seen >= Math.min(size, room / 2) - 1 ? from : start - Math.max((room - size) / 2, 2 * MARGIN);
    };
    const zoom = this.#zoom;
    element.scrollTo(
      scrolled(x * zoom + MARGIN, width * zoom, element.scrollLeft, element.clientWidth),
      scrolled(y * zoom + MARGIN, height * zoom, element.scrollTop, element.clientHeight),
    );
  }

  #setZoom(wanted) {
    const element = this.#element;
    const zoom = clamp(wanted, ...ZOOMS);
    const middle = (element.scrollLeft + element.clientWidth / 2) / this.#zoom;
    const top = element.scrollTop / this.#zoom;
    this.#zoom = zoom;
    this.#sheet.style.width = `${data.picture.width * zoom}px`;
    this.#sheet.style.height = `${data.picture.height * zoom}px`;
    element.scrollTo(middle * zoom - element.clientWidth / 2, top * zoom);
    byId("zoom-fit").textContent = `${Math.round(zoom * 100)}%`;
    this.#draw();
  }

  #pointOf(event) {
    const { left, top } = this.#sheet.getBoundingClientRect();
    return [(event.clientX - left) / this.#zoom, (event.clientY - top) / this.#zoom];
  }

  /** The top and bottom of the view, with some screens to spare, in the page's coordinates. */
  #inSight(spare) {
    const { scrollTop, clientHeight } = this.#element;
    return [scrollTop - spare * clientHeight, scrollTop + (1 + spare) * clientHeight].map((y) => y / this.#zoom);
  }

  #draw() {
    const [top, bottom] = (this.#drawn = this.#inSight(0.5));
    const near = this.#marks.filter(({ rect }) => rect[1] <= bottom && rect[1] + rect[3] >= top);
    fill(byId("marks"), near.map((mark) => markElement(mark, this.#hasRoomForLabel(mark))));
  }

  #hasRoomForLabel({ rect, kind, label = "" }) {
    const [width, height] = [rect[2] * this.#zoom, rect[3] * this.#zoom];
    if (kind.startsWith("separator")) return Math.max(width, height) > 3 * LABEL.height;
    return height >= 1.5 * LABEL.height && width >= label.length * LABEL.characterWidth;
  }
}

/** In shares of the picture, so that zooming moves nothing. */
function place(element, [x, y, width, height]) {
  const across = (length) => `${(100 * length) / data.picture.width}%`;
  const down = (length) => `${(100 * length) / data.picture.height}%`;
  Object.assign(element.style, { left: across(x), top: down(y), width: across(width), height: down(height) });
  return element;
}

function markElement({ rect, kind, tone, label }, isLabelled) {
  const element = make("div", { className: `mark ${kind}` }, isLabelled && label && make("span", label));
  if (tone) element.dataset.tone = tone;
  return place(element, rect);
}
