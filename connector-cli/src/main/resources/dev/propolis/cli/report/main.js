// Chooses the view by the address's fragment, so that links and the back button work.

const main = document.querySelector('main');
const searchBox = document.getElementById('search');
const currentParameters = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function view({search, connection, database, table: name, field, health, stage}) {
  if (search?.trim()) return searchView(search);
  if (name != null) {
    const table = tables.find(entry =>
      entry.connection === connection && entry.database === database && entry.name === name);
    return table ? tableView(table, field) : [backLink(), el('h1', 'This report does not hold that table')];
  }
  if (database != null) return databaseView(connection, database);
  if (Object.hasOwn(HEALTH, health)) return healthView(health);
  if (Object.hasOwn(STAGES, stage)) return stageView(stage);
  return overview();
}

function draw() {
  const parameters = currentParameters();
  searchBox.value = parameters.search ?? '';
  main.replaceChildren(...present([view(parameters)]));
  const heading = main.querySelector('h1').textContent;
  document.title = `${heading} · Propolis`;
  document.getElementById('announcement').textContent = heading;
  scrollTo(0, 0);
  main.querySelector('details[open] > .fields')?.scrollIntoView({block: 'center'});
}

addEventListener('hashchange', () => {
  draw();
  main.focus({preventScroll: true});
});

searchBox.addEventListener('input', () => {
  // One search is one step back, however many letters it has.
  const step = 'search' in currentParameters() ? 'replaceState' : 'pushState';
  history[step](null, '', '#' + new URLSearchParams({search: searchBox.value}));
  draw();
});

addEventListener('keydown', event => {
  if (event.key === '/' && event.target !== searchBox) {
    event.preventDefault();
    searchBox.select();
    searchBox.focus();
  }
});

draw();
