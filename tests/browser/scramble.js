// Watches a page for test_scramble.py, and reports what its user did and was shown.

const report = (...parts) => console.log(`seen ${JSON.stringify(parts)}`);
const isCount = (box) => box.matches(".stack [name=quantity]");
const watch = (type, listener) => addEventListener(type, listener, { capture: true });

watch("beforeinput", ({ target, data }) => isCount(target) && data && report("typed", data, target.value));
watch("change", ({ target }) => isCount(target) && report("finished", target.value));
watch("submit", ({ target, submitter }) => {
  if (target.id.startsWith("give-")) report("handed");
  if (submitter?.name === "overrule") report("overruled", target.elements.quantity.value, JSON.parse(submitter.value).quantity);
});

// No check rests on these. They are for whoever has to explain a failure.
watch("click", ({ target }) => target.matches("[data-discards]") && report("gave up", target.closest("form").id));
watch("editing:answered", ({ detail: { path, values, xhr } }) => report("answered", path, Object.fromEntries(values).quantity, xhr.status));
watch("pageshow", () => report("loaded", location.href));

let shown = "";
new MutationObserver(() => {
  const text = [...document.querySelectorAll(".conflict td, .notice.lasting")].map((part) => part.textContent).join(" ");
  if (text !== shown) report("shown", (shown = text));
}).observe(document, { subtree: true, childList: true, characterData: true });
