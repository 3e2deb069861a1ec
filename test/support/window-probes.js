// What the window's benchmark runs inside the page. It is kept apart, so that the engine's types need no DOM.

const nextFrame = () => new Promise(requestAnimationFrame);

/** The time just after the first frame that is painted with this being so. */
async function whenPainted(isSo) {
  do await nextFrame();
  while (!isSo());
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now();
}

const next = (type) => new Promise((resolve) => addEventListener(type, resolve, { once: true }));

window.probes = {
  /** Moves the grid by so many pixels in each frame, or with none given, from end to end. */
  async scroll(frames, pixels) {
    const scroller = document.querySelector('[role=listbox][aria-label=Photos]').parentElement;
    const start = performance.now();
    let mostElements = 0;
    for (let frame = 0; frame < frames; frame++) {
      scroller.scrollTop += pixels ?? scroller.scrollHeight / frames;
      await nextFrame();
      mostElements = Math.max(mostElements, document.getElementsByTagName('*').length);
    }
    return { framesPerSecond: Math.round((1000 * frames) / (performance.now() - start)), mostElements };
  },

  /** Times the next keystroke until its results, and then all the thumbnails in view, are painted. */
  async timeKeystroke() {
    const [{ timeStamp }] = await Promise.all([next('keydown'), next('input')]);
    const hasResults = () => document.querySelector('[aria-busy=false] [role=option]');
    const hasLoaded = (image) => image.complete || image.getBoundingClientRect().top > innerHeight;
    const [results, thumbnails] = await Promise.all([
      whenPainted(hasResults),
      whenPainted(() => hasResults() && [...document.images].every(hasLoaded)),
    ]);
    return { results: results - timeStamp, thumbnails: thumbnails - timeStamp };
  },
};
