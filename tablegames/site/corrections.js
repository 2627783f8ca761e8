// Brings a teacher's correction to a student who has a copy of the notebook already.
// A copy knows the cells that it began with, by a number made from each one's text.
const numberOf = ({ source }) => [...[source].flat().join("")].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) | 0, 7);
const isSame = (some, others) => `${some}` === `${others}`;

export async function bringUpToDate(context, published, contents, { showDialog, Dialog }) {
  const { model, path } = context, cellsNow = () => model.toJSON().cells;
  const newest = published.cells.map(numberOf), began = model.getMetadata("published_cells");
  if (isSame(began, newest)) return;
  let isWanted = !isSame(cellsNow().map(numberOf), newest);
  if (isWanted && !isSame(cellsNow().map(numberOf), began)) {
    const copy = path.replace(/\.ipynb$/, ` before ${new Date().toLocaleString("sv").replaceAll(":", ".")}.ipynb`);
    // A copy that was uploaded may not know how it began. Then nobody can tell who changed what.
    const { button } = await showDialog({
      title: `Your teacher ${began ? "has" : "may have"} a newer version of this notebook`,
      body: `${began ? "The cells that you wrote stay in it. " : ""}Your own version is kept as “${copy}”.`,
      buttons: [Dialog.cancelButton({ label: began ? "Not now" : "Keep mine" }), Dialog.okButton({ label: "Get it" })],
    });
    isWanted = button.accept;
    if (isWanted) await contents.save(copy, { type: "notebook", format: "json", content: model.toJSON() });
    else if (began) return;
  }
  if (isWanted) model.fromJSON({ ...published, cells: began ? merged(cellsNow(), published.cells, began) : published.cells });
  model.setMetadata("published_cells", newest);
  model.dirty = true; // so that it is saved
}

// The teacher's cells, with each of the student's own between the same neighbours as before.
function merged(students, teachers, began) {
  const rest = [...teachers], cells = [], own = [], present = students.map(numberOf);
  const isReplaced = (cell) => began.includes(numberOf(cell)) && !present.includes(numberOf(cell));
  const take = (count) => [...rest.splice(0, count).flatMap((cell) => (isReplaced(cell) ? own.splice(0) : cell)), ...own.splice(0)];
  for (const cell of students) {
    const place = rest.findIndex((other) => numberOf(other) === numberOf(cell));
    if (!began.includes(numberOf(cell))) own.push(cell);
    else if (place >= 0) cells.push(...take(place), { ...cell, metadata: rest.shift().metadata });
  }
  return [...cells, ...take(rest.length)];
}
