// The result that follows the typing leaves out what is in the forecast's closed folds. Opening one asks again.
// Nor does it check the legs that nobody has typed in.

const typedIn = new Set();
const idsOf = (selector) => [...document.querySelectorAll(selector)].map((element) => element.id);

document.addEventListener("input", ({ target }) => typedIn.add(target.closest(".leg")?.id), { capture: true });

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "plan") return;
  const untouched = idsOf(".leg:not(:has(.fault:not(:empty)))").filter((id) => !typedIn.has(id));
  detail.formData.set("untouched_legs", untouched.join(" "));
  detail.formData.set("closed_folds", idsOf("#result details:not([open])").join(" "));
});

function fillOpenFolds() {
  if (document.querySelector("#result details[open] > [data-waiting]")) htmx.trigger("#plan", "input");
}

document.addEventListener("toggle", fillOpenFolds, { capture: true });
// A fold may have been opened while the reply was on its way.
document.addEventListener("htmx:afterSettle", fillOpenFolds);
