// Finds a text, in any letter case, in what the file holds.

function searchView(query) {
  const wanted = query.trim().toLowerCase();
  const holds = text => text != null && text.toLowerCase().includes(wanted);
  const foundTables = tables.filter(table =>
    [`${databaseName(table)}.${table.name}`, table.comment, table.problem].some(holds));
  const foundAnomalies = allAnomalies().filter(({anomaly}) =>
    [anomaly.key, anomaly.message, ...anomaly.checks ?? []].some(holds)
    || anomaly.rows?.some(row => row.values?.some(holds)));
  const foundFields = tables.flatMap(table => (table.fields ?? []).flatMap(field => {
    const match = fieldMatch(field, holds);
    return match ? [{table, field, match}] : [];
  }));
  const count = foundTables.length + foundAnomalies.length + foundFields.length;
  const isIncomplete = tables.length < tableCount(totals.counts) || tables.some(table => table.shortened);
  return [
    backLink(),
    el('h1', `${count ? counted(count, 'result') : 'No results'} for “${query.trim()}”`),
    count === 0 && el('p.muted', 'Search looks at names, comments, labels, frequent values, and anomalies with their keys and rows.'),
    isIncomplete && el('p.note', 'This file leaves some detail out. ', el('code', 'propolis search'), ' looks through the whole store.'),
    foundTables.length > 0 && section('Tables', number(foundTables.length), tableList(foundTables, 15)),
    foundFields.length > 0 && section('Fields', number(foundFields.length), el('div.card', paged(foundFields, 15, fieldResult))),
    foundAnomalies.length > 0 && section('Anomalies', number(foundAnomalies.length), anomalyList(foundAnomalies, 15)),
  ];
}

function fieldMatch(field, holds) {
  if (holds(field.name)) return field.type;
  if (holds(field.label)) return `Label: ${field.label}`;
  if (holds(field.comment)) return `Comment: ${field.comment}`;
  const top = field.top?.find(([value]) => holds(value));
  return top && `Value: ${top[0]}`;
}

function fieldResult({table, field, match}) {
  const anchor = tableLink(table, {field: field.name});
  anchor.append(` › ${field.name}`);
  return el('div.row', el('div', anchor, el('p.reason', match)));
}
