// The server hangs up on a huge upload before it can explain, so a file that is too large is refused here.

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.mostBytes) return;
  const isTooLarge = target.files[0]?.size > Number(target.dataset.mostBytes);
  const fault = document.getElementById(`${target.id}_error`);
  fault.setAttribute("role", "alert");
  fault.textContent = isTooLarge ? target.dataset.tooLarge : "";
  if (isTooLarge) target.value = "";
});
