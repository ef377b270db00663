// Small tools for the page's elements.

const SPARES = 3;

function byId(id) {
  return document.getElementById(id);
}

/** Strings among the children stay text, whatever they hold. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves a text that is the same alone, so that it can be selected while the replay plays. */
function write(target, text) {
  if (target.textContent !== String(text)) target.textContent = text;
}

/**
 * Keeps room for the longest of the contents that an element will have, so that nothing jumps as
 * they change, in any font. They lie unseen under it, in a parent of the class "stack".
 */
function reserve(target, contents) {
  const lengthOf = (content) => (content.textContent ?? content).length;
  const longest = [...new Set(contents)].sort((a, b) => lengthOf(b) - lengthOf(a)).slice(0, SPARES);
  while (target.nextSibling) target.nextSibling.remove();
  target.after(...longest.map((content) => element("div", { className: "spare" }, content)));
}

/**
 * Scrolls the frame alone: scrollIntoView() would also scroll the page, or a notebook. Under the
 * pointer nothing scrolls, so that a second click hits the same thing.
 */
function reveal(item, frame, covered = 0) {
  if (frame.matches(":hover")) return;
  const [inner, outer] = [item, frame].map((each) => each.getBoundingClientRect());
  frame.scrollTop += Math.min(
    Math.floor(inner.top - outer.top - covered),
    Math.max(0, Math.ceil(inner.bottom - outer.bottom)),
  );
}
