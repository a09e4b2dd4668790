// A page opened from disk may load no module, and fetch no other page for search to quote from.
if (location.protocol === "file:") {
  DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
  document.body.classList.add("on-disk");
  // Nor is a link to a file beside it a download, so the notebook comes through a script.
  const link = document.querySelector(".buttons a[download][href$='.ipynb']");
  window.saveNotebook = (text) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
    const download = decodeURIComponent(link.pathname.split("/").pop());
    Object.assign(document.createElement("a"), { href, download }).click();
  };
  link?.addEventListener("click", (event) => {
    event.preventDefault();
    const src = link.href.replace(/ipynb$/, "js");
    document.head.append(Object.assign(document.createElement("script"), { src }));
  });
} else if (document.querySelector("[data-answer]")) import("./lesson.js");
else if (document.querySelector("[data-exercises]")) import("./progress.js");

// On a narrow screen code wraps, line by line. So does printed text, unless it is set in columns.
for (const pre of document.querySelectorAll("article .highlight pre")) {
  if (!pre.closest(".highlight-python") && /^ | {2}|\t/m.test(pre.textContent)) continue;
  const texts = pre.textContent.split("\n");
  // Pygments closes each of its spans at the end of a line.
  const lines = pre.innerHTML.split("\n").map((html, k) => {
    const indent = texts[k].search(/[^ ]/);
    return indent < 0 ? html : `<span class="code-line" style="--indent: ${indent}ch">${html}</span>`;
  });
  pre.innerHTML = lines.join("\n");
}

// Whatever scrolls sideways must show that it does, and be within reach of the keyboard.
function markScrolling({ target: box }) {
  const hidden = box.scrollWidth - box.clientWidth;
  if (hidden > 0) box.tabIndex = 0;
  box.classList.toggle("scrolls", hidden > 1);
  box.classList.toggle("more-to-the-right", hidden - box.scrollLeft > 1);
}
const resizing = new ResizeObserver((changes) => changes.forEach(markScrolling));
function watchBoxes() {
  for (const box of document.querySelectorAll("article :is(pre, .table-wrapper, .math-wrapper, .math.block, .rich)")) {
    resizing.unobserve(box); // so that it is measured again, even if its own size is as it was
    resizing.observe(box);
    box.addEventListener("scroll", markScrolling);
  }
}
watchBoxes();
addEventListener("typeset", watchBoxes);
