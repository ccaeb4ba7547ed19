const [filter, text, verdict, shown] = ["filter", "text", "verdict", "shown"].map((id) =>
  document.getElementById(id),
);
const rows = [...document.querySelectorAll("tr[data-section]")];
const plain = (words) => words.toLowerCase().replaceAll("-", " ");

function update() {
  const wanted = plain(text.value).split(/\s+/);
  for (const row of rows) {
    const { section, tags, words } = row.dataset;
    const matches =
      (!verdict.value || tags.split(" ").includes(verdict.value)) &&
      wanted.every((word) => plain(words).includes(word));
    row.hidden = document.getElementById(section).hidden = !matches;
  }
  shown.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
}

filter.addEventListener("input", update);
filter.hidden = false;
update();

// Paper cannot be clicked.
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
