// The result that follows the typing leaves out what is in the forecast's closed folds. Opening one asks again.

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "plan") return;
  const closed = [...document.querySelectorAll("#result details:not([open])")];
  detail.formData.set("closed_folds", closed.map((fold) => fold.id).join(" "));
});

function fillOpenFolds() {
  if (document.querySelector("#result details[open] > [data-waiting]")) htmx.trigger("#plan", "input");
}

document.addEventListener("toggle", fillOpenFolds, { capture: true });
// A fold may have been opened while the reply was on its way.
document.addEventListener("htmx:afterSettle", fillOpenFolds);
