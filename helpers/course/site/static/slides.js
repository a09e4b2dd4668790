// Start the deck once its maths and fonts are in, so that every slide can be measured.
window.slidesReady = (async () => {
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  await MathJax.startup.promise;
  await Promise.all([...document.fonts].map((font) => font.load()));
  // The speaker's window lacks the style that hides this second copy of each formula.
  for (const copy of document.querySelectorAll(".notes mjx-assistive-mml")) copy.remove();

  for (const sheet of document.querySelectorAll(".sheet")) {
    const lines = [...sheet.querySelectorAll("pre")].flatMap((pre) => pre.textContent.split("\n"));
    sheet.style.setProperty("--columns", Math.max(1, ...lines.map((line) => line.length)));
    // A full slide steps down to smaller type, but never below the last of these sizes.
    const body = sheet.querySelector(".body");
    sheet.parentElement.style.display = "block";
    for (const size of [34, 31, 28, 26]) {
      body.style.fontSize = `${size}px`;
      if (body.scrollHeight <= body.clientHeight && body.scrollWidth <= body.clientWidth) break;
    }
  }

  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    controls: false,
    hash: true,
    hashOneBasedIndex: true,
    transition: "none",
    // Every slide is laid out from the start, so that its plot is ready when it is reached.
    viewDistance: 1000,
    mobileViewDistance: 1000,
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    plugins: [RevealNotes],
  });
})();
