// The controls of one exercise or practice problem. All marking is Python's, in in_page.py.
import * as python from "./python.js";
import * as saved from "./saved.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

class Workbench {
  constructor(root, settings) {
    Object.assign(this, settings, { root });
    this.buttons = this.part("form").elements;
    this.part("form").onsubmit = (event) => {
      event.preventDefault();
      this.check();
    };
    this.buttons.stop.onclick = () => python.stop();
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  get record() {
    return saved.read(this.name);
  }

  save(change) {
    const trouble = saved.write(this.name, change);
    this.part(".unsaved").textContent = trouble
      ? `Not saved: ${trouble}. Download the notebook to keep your work.`
      : "";
    this.showTick();
  }

  showTick() {
    const { answer, solved } = this.record;
    const when = same(answer, solved) ? "" : " earlier";
    this.part(".tick").textContent = solved ? `✓ Solved${when}` : "";
  }

  say(message, tone = "") {
    this.part(".verdict").textContent = message;
    this.part(".verdict").dataset.tone = tone;
  }

  // Python's reply, or nothing if it was stopped, failed, or is still on this one's last request.
  async ask(request) {
    if (this.busy) return;
    const [printed, progress] = [this.part(".printed"), this.part("progress")];
    const { check, stop } = this.buttons;
    this.busy = check.ariaDisabled = printed.hidden = true;
    stop.hidden = false;
    printed.textContent = "";
    try {
      return await python.ask(
        { name: this.name, ...request },
        {
          onStage: (stage, words) => {
            progress.value = stage + 0.3;
            progress.hidden = stage === progress.max;
            this.say(words);
          },
          onPrint: (text) => {
            printed.append(text);
            printed.hidden = false;
          },
        },
      );
    } catch (error) {
      this.say(error.message);
    } finally {
      if (document.activeElement === stop) check.focus();
      this.busy = check.ariaDisabled = false;
      stop.hidden = progress.hidden = true;
    }
  }

  async judge(request, whatPassed) {
    const reply = await this.ask(request);
    if (reply?.correct) this.save(whatPassed());
    if (reply) this.say(reply.message, reply.correct ? "right" : "wrong");
    return reply;
  }
}

class Code extends Workbench {
  constructor(root, settings, benches) {
    super(root, { setup: [], ...settings }); // a page in the browser's cache may name none
    this.earlier = benches.filter((bench) => bench instanceof Code);
    this.buttons.edit.onclick = () => this.begin();
    this.part(".editor > div").onclick = () => getSelection().isCollapsed && this.begin();
    this.buttons.again.onclick = () => {
      if (confirm("Replace your answer with the starting code?")) this.editor.show(this.source);
    };
  }

  get text() {
    return typeof this.record.answer === "string" ? this.record.answer : this.source;
  }

  async begin() {
    await this.openEditor();
    this.editor?.focus();
    python.start(); // while the reader types
  }

  async openEditor() {
    try {
      const { createEditor } = await import("./editor.js");
      this.editor ??= createEditor(this.part(".editor"), {
        name: this.name,
        text: this.text,
        onRun: () => this.check(),
        onChange: (answer) => {
          if (answer === this.text) return; // it came from another tab
          this.save({ answer });
          python.start();
        },
      });
    } catch {
      return this.say("The editor could not be fetched. Check the connection, and reload the page.");
    }
    this.buttons.edit.hidden = true;
    this.buttons.again.hidden = false;
  }

  restore() {
    if (this.editor) this.editor.show(this.text);
    else if (this.text !== this.source) this.openEditor();
    this.showTick();
  }

  check() {
    const source = this.text;
    const before = this.earlier.flatMap((bench) => [...bench.setup, bench.record.solved]);
    const earlier = [...before.filter(Boolean), ...this.setup];
    this.judge({ job: "run", source, earlier }, () => ({ solved: source }));
  }

  asCell() {
    return this.text;
  }
}

class Paper extends Workbench {
  constructor(root, settings) {
    super(root, settings);
    this.part(".boxes").oninput = ({ target }) => {
      target.removeAttribute("aria-invalid");
      this.save(this.work());
      python.start();
    };
  }

  get boxes() {
    return [...this.root.querySelectorAll(".boxes input")];
  }

  work() {
    return { answer: this.boxes.map((box) => box.value) };
  }

  restore() {
    for (const [i, box] of this.boxes.entries()) {
      const text = this.record.answer?.[i] ?? "";
      if (box.value === text) continue;
      box.value = text;
      box.removeAttribute("aria-invalid");
    }
    this.showTick();
  }

  passed({ answer }) {
    return { solved: answer };
  }

  async check() {
    const work = this.work();
    const request = { job: "mark", typed: work.answer, variant: work.variant };
    const reply = await this.judge(request, () => this.passed(work));
    for (const [i, right] of reply?.boxes.entries() ?? []) this.boxes[i].ariaInvalid = !right;
  }

  // Quoted, since `check` reads text as the boxes do, and "1 1/2" is not Python.
  get quoted() {
    return (this.record.answer ?? []).map((text) => JSON.stringify(text)).join(", ");
  }

  asCell() {
    if (!this.record.answer?.some(Boolean)) return this.source;
    const labels = this.boxes.map((box) => box.parentElement.textContent).join(", ");
    return `# ${labels}\ncheck("${this.name}", [${this.quoted}])`;
  }
}

class Practice extends Paper {
  constructor(root, settings) {
    super(root, settings);
    this.shown = this.variant;
    const { another, variant } = this.buttons;
    another.onclick = () => this.moveTo(this.shown + 1);
    variant.onchange = () => variant.reportValidity() && this.moveTo(variant.valueAsNumber);
    this.part("details").ontoggle = ({ target }) => {
      if (target.open && !this.part(".working").hasChildNodes()) this.pose(this.shown);
    };
    // Only Python can bring back a later problem, so that waits until it is in view.
    new IntersectionObserver((changes) => {
      this.inView = changes.at(-1).isIntersecting;
      this.restore();
    }).observe(root);
  }

  work() {
    return { ...super.work(), variant: this.shown };
  }

  get solved() {
    return this.record.solved ?? [];
  }

  passed({ variant }) {
    return { solved: [...new Set([...this.solved, variant])] };
  }

  showTick() {
    const tick = this.solved.includes(this.shown) ? "✓ " : "";
    this.part(".tick").textContent = this.solved.length ? `${tick}${this.solved.length} solved` : "";
  }

  async restore() {
    const wanted = this.record.variant ?? this.variant;
    // An answer to the problem on show would replace the one that is saved for another.
    this.part(".boxes").inert = wanted !== this.shown;
    if (wanted === this.shown) super.restore();
    else if (this.inView && !document.hidden && (await this.pose(wanted))) this.restore();
  }

  async moveTo(variant) {
    if (variant === this.shown || !(await this.pose(variant))) return;
    this.save(this.work());
    this.restore();
  }

  async pose(variant) {
    const problem = await this.ask({ job: "pose", variant });
    if (problem) {
      this.say(variant === this.shown ? "" : `This is problem ${variant}.`);
      if (variant !== this.shown) {
        this.part("details").open = false;
        this.drawBoxes(problem.labels);
      }
      this.shown = variant;
      // The course's own text. Nothing that the reader typed or stored is ever made HTML.
      this.part(".task").innerHTML = problem.task;
      this.part(".working").innerHTML = problem.working;
    }
    this.buttons.variant.value = this.shown;
    if (problem) MathJax.startup.promise.then(() => typeset(this.root));
    return problem;
  }

  drawBoxes(labels) {
    const model = this.part(".boxes label");
    const copies = labels.map((label) => {
      const copy = model.cloneNode(true);
      copy.firstChild.textContent = label;
      copy.lastChild.value = "";
      copy.lastChild.removeAttribute("aria-invalid");
      return copy;
    });
    this.part(".boxes").replaceChildren(...copies);
  }

  asCell() {
    if (this.record.variant === undefined) return this.source;
    return `problem = practice("${this.name}", ${this.record.variant})\nproblem.check(${this.quoted})`;
  }
}

export const KINDS = { code: Code, paper: Paper, practice: Practice };
