// Keeps the option that a reader picked. The styles show its verdict, with no script.
for (const quiz of document.querySelectorAll(".quiz [role=radiogroup]")) {
  const { name, edition } = quiz.dataset;
  quiz.addEventListener("change", ({ target }) => {
    mlbook.progress.update(name, { choice: target.value, ...(target.closest(".right") && { passed: edition }) });
  });
  mlbook.progress.listen(() => {
    const { choice } = mlbook.progress.get(name);
    for (const option of quiz.querySelectorAll("input")) option.checked = option.value === choice;
  });
}
