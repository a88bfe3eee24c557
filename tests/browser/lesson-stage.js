// Reads a lesson's step off the page: what it says, and what is wrong with how its figure is shown.
() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const nameOf = (element) => element.dataset.testid ?? (element.getAttribute("class") || element.tagName);
  const area = ({ width, height }) => width * height;
  const frame = () => new Promise(requestAnimationFrame);
  const SLACK = 1.5;

  /** Resolves once the step is on show, and nothing has been busy for three frames. */
  async function settled(name, step) {
    const isReady = () =>
      document.querySelector(`body[data-state=ready] [data-id="${name}"][data-step="${step}"]`) &&
      !document.querySelector("[aria-busy=true]");
    const deadline = performance.now() + 60_000;
    for (let calm = 0; calm < 3; calm = isReady() ? calm + 1 : 0) {
      if (performance.now() > deadline) throw new Error(`${name} never settled at step ${step}`);
      await frame();
    }
  }

  function said() {
    const lesson = document.querySelector("[data-testid=lesson]");
    return {
      numbers: all(".measured", lesson).map((number) => [number.dataset.value, number.textContent]),
      holds: all("[data-holds]", lesson).map((paragraph) => paragraph.dataset.holds === "true"),
      faults: all(".katex-error, .note.warning").map((fault) => fault.textContent),
      outcome: lesson.querySelector("[data-outcome]")?.dataset.outcome,
      // biome-ignore lint/performance/useDomNodeTextContent: textContent would hold the LaTeX that KaTeX hides
      text: lesson.innerText,
    };
  }

  /** What cuts an element off: the window, or a box that scrolls or hides what overflows. */
  function cutBy(element) {
    const own = element.getBoundingClientRect();
    const isInside = ({ left, top, right, bottom }) =>
      Math.min(own.left - left, own.top - top, right - own.right, bottom - own.bottom) > -SLACK;
    for (let outer = element.parentElement; outer !== document.body; outer = outer.parentElement) {
      const { display, overflow } = getComputedStyle(outer);
      if (display !== "contents" && overflow !== "visible" && !isInside(outer.getBoundingClientRect()))
        return nameOf(outer);
    }
    return isInside(new DOMRect(0, 0, innerWidth, innerHeight)) ? null : "the window";
  }

  /** Something from outside `home` that lies over the element's middle or near one of its corners. */
  function coveredBy(element, home) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const shares = [[0.5, 0.5], ...[0.04, 0.96].flatMap((x) => [0.04, 0.96].map((y) => [x, y]))];
    const hits = shares.map(([x, y]) => document.elementFromPoint(left + x * width, top + y * height));
    const stranger = hits.find((hit) => hit && !home.contains(hit) && !hit.contains(element));
    return stranger && nameOf(stranger);
  }

  function viewFaults(elements, home) {
    return elements.flatMap((element) => {
      const cut = cutBy(element);
      const cover = !cut && coveredBy(element, home);
      return cut || cover ? `${nameOf(element)} is ${cut ? `cut off by ${cut}` : `covered by ${cover}`}` : [];
    });
  }

  /** The box that the step's figure is in, the figure's pictures, and its legends and axes. */
  function partsOf(figure) {
    const home = document.querySelector(figure === "plot" ? ".stage" : "[role=tabpanel]");
    const find = (selector) => (home ? all(selector, home).filter(isShown) : []);
    if (figure === "plot") return { home, pictures: find(".plot"), rest: find(".axis-name, .legend .keys") };
    if (figure === "tab") {
      const pictures = find(":is(canvas, .labellings):not(.prices *)");
      return { home, pictures, rest: find(".keys, figcaption, .pins, .errors-measures") };
    }
    const drawing = `[data-testid=drawing-${figure}]`;
    return {
      home,
      pictures: find(drawing),
      rest: find(`${drawing} :is(canvas, svg, b, i, p, td, input, .tex)`),
    };
  }

  /** The box round all the elements. */
  function extentOf(elements) {
    const boxes = elements.map((element) => element.getBoundingClientRect());
    const span = (low, high) =>
      Math.max(...boxes.map((box) => box[high])) - Math.min(...boxes.map((box) => box[low]));
    return { width: span("left", "right"), height: span("top", "bottom") };
  }

  /** `least` is the shortest side that a picture may have. Several are measured as one square. */
  async function figureFaults(figure, least) {
    const { home, pictures, rest } = partsOf(figure);
    if (!pictures.length) return ["the figure is hidden"];
    const faults = viewFaults([...pictures, ...rest], home);
    const size = extentOf(pictures);
    const side = pictures.length > 1 ? Math.sqrt(area(size)) : Math.min(size.width, size.height);
    if (side < least)
      faults.push(`the figure is too small: ${Math.round(size.width)}×${Math.round(size.height)}`);
    const page = document.documentElement;
    if (page.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    const words = document.querySelector(".lesson-body");
    if (page.hasAttribute("data-projector")) {
      const others = all("main canvas").filter((canvas) => isShown(canvas) && !home.contains(canvas));
      if (others.some((canvas) => area(canvas.getBoundingClientRect()) > area(size)))
        faults.push("another figure is larger");
      const elsewhere = all(":is(.plot, .keys, .score, .chart, .playback):not(.lesson *)").filter(isShown);
      faults.push(
        ...viewFaults(
          elsewhere.filter((part) => !home.contains(part)),
          page,
        ),
      );
      for (const box of [words, ...all("[role=tabpanel]")])
        if (box.scrollHeight > box.clientHeight + SLACK)
          faults.push(`${nameOf(box)} is cut off, by ${box.scrollHeight - box.clientHeight} px`);
      return faults;
    }
    // On a phone the page scrolls under the figure. The words must start below it, and their end come out too.
    const start = words.getBoundingClientRect();
    if (!words.contains(document.elementFromPoint(start.left + start.width / 2, start.top + 4)))
      faults.push("the start of the words cannot be seen");
    const last = words.lastElementChild;
    const arrivedAt = scrollY;
    words.scrollIntoView({ block: "end" });
    await frame();
    faults.push(...viewFaults(pictures, home).map((fault) => `after scrolling, ${fault}`));
    const { left, width, bottom } = last.getBoundingClientRect();
    if (!words.contains(document.elementFromPoint(left + width / 2, bottom - 4)))
      faults.push("the end of the words cannot be seen");
    scrollTo(0, arrivedAt);
    return faults;
  }

  /** Goes to the middle of the run, if the step offers playback, and then back to the finished model. */
  async function playingFaults() {
    const scrubber = all("[data-testid=scrub]:enabled").find(isShown);
    if (!scrubber) return [];
    scrubber.value = Math.floor(scrubber.max / 2);
    scrubber.dispatchEvent(new Event("input"));
    for (let calm = 0; calm < 3; calm = document.querySelector("[data-testid=update]") ? calm + 1 : 0)
      await frame();
    const parts = all(":is(.update, .update .sum, .plot, .chart, .score, .playback)").filter(isShown);
    const faults = parts.flatMap((part) => viewFaults([part], part));
    document.querySelector("[data-testid=last]").click();
    return faults;
  }

  /** The colours in the words that nothing in the figures has. */
  function strayColors() {
    const canvases = all("main canvas").filter((canvas) => isShown(canvas) && canvas.width);
    const isPainted = (channels) =>
      canvases.some((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const isNear = (at, channel) => Math.abs(data[at + channel] - channels[channel]) < 24;
        for (let at = 0; at < data.length; at += 4)
          if (data[at + 3] > 100 && isNear(at, 0) && isNear(at, 1) && isNear(at, 2)) return true;
        return false;
      });
    const inked = all(".drawing *")
      .filter(isShown)
      .map((part) => getComputedStyle(part));
    const isInked = (channels) =>
      inked.some(({ backgroundColor, backgroundImage }) =>
        `${backgroundColor} ${backgroundImage}`.includes(channels.join(", ")),
      );
    const tints = new Map(all(".lesson .tint").map((word) => [word.dataset.color, word]));
    return [...tints].flatMap(([name, word]) => {
      const sample = document.createElement("canvas").getContext("2d");
      sample.fillStyle = getComputedStyle(word).getPropertyValue("--tint");
      sample.fillRect(0, 0, 1, 1);
      const channels = [...sample.getImageData(0, 0, 1, 1).data.slice(0, 3)];
      return isInked(channels) || isPainted(channels) ? [] : name;
    });
  }

  window.lessonStage = { settled, said, figureFaults, playingFaults, strayColors };
};
