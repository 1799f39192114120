// The lists of tables and of anomalies, which several views show.

const wasRead = table => !['unreadable', 'declined'].includes(table.health);

// Runs may have stopped covering a table, whose last verdict would then stand for ever.
function isStale(table) {
  return table.health !== 'retired' && new Date(totals.lastRun) - new Date(table.time) > 2 * DAY_MILLIS;
}

function mainReason(table) {
  if (table.health === 'retired') return 'It is gone from the metastore.';
  if (table.problem) return table.problem;
  const notPassed = lengthOf(table, 'notPassed');
  const checks = notPassed + lengthOf(table, 'passed');
  const loss = table.losses?.[0];
  return dotted(
    isStale(table) && `Last run ${timeText(table.time)}`,
    table.partial ? 'Partly read' : table.trend.narrowed && 'Filtered or limited',
    notPassed > 0 && `${number(notPassed)} of ${counted(checks, 'check')} did not pass`,
    notPassed === 0 && checks > 0 && `${counted(checks, 'check')} passed`,
    table.health === 'warning' && notPassed === 0 && 'Earlier anomalies are still open',
    table.notPassed?.[0].message ?? (loss && lossText(loss)));
}

// A reason that comes from a check starts with its id, and its message names the field.
const CHECK_PREFIX = /^(\S+ (?:failed|has no verdict)): /;

function lossText({reason, fields, fieldsLeftOut}) {
  if (!fields || CHECK_PREFIX.test(reason)) return reason.replace(CHECK_PREFIX, '');
  return `${fields.join(', ')}${fieldsLeftOut ? ` and ${number(fieldsLeftOut)} more` : ''}: ${reason}`;
}

function tableList(shown, pageSize) {
  return el('div.card',
    columnHeads('tables', 'Table', 'State', 'Rows', 'Trend', 'Score'),
    paged(shown, pageSize, table => el('div.row.tables',
      el('div', tableLink(table), el('p.reason', mainReason(table))),
      el('span', healthBadge(table)),
      cell('Rows', number(wasRead(table) ? table.rows : null)),
      sparkline(table.health === 'retired' ? {} : table.trend),
      cell('Score', el('b.score', scoreText(table.score))))));
}

function problemList(shown, pageSize) {
  return el('div.card', paged(shown, pageSize, table => el('div.row.problems',
    el('div', tableLink(table), ' ', table.reason && el('span.tag', table.reason.replaceAll('_', ' '))),
    el('div', el('p', table.problem), table.advice && el('p.muted', table.advice)))));
}

function anomalySummary(anomaly) {
  return [
    el('span', badge(anomaly.stage, STAGES[anomaly.stage])),
    el('div',
      el('p', anomaly.message),
      el('p.reason', dotted(
        anomaly.warn && 'Warning only',
        anomaly.checks?.join(', '),
        anomaly.checksLeftOut > 0 && counted(anomaly.checksLeftOut, 'more check'),
        anomaly.rows?.length === 1 && anomaly.rows[0].partition))),
  ];
}

function anomalyDetails(anomaly) {
  const shown = anomaly.rows?.length ?? 0;
  return [
    shown > 0 && failingRows(anomaly),
    el('p.note', dotted(
      anomaly.failed > shown && `Showing ${number(shown)} of ${counted(anomaly.failed, 'row')}`,
      anomaly.columnsLeftOut > 0 && `${counted(anomaly.columnsLeftOut, 'column')} left out`,
      `First seen ${timeText(anomaly.firstSeen)}`,
      `Last seen ${timeText(anomaly.lastSeen)}`)),
    ['new', 'ongoing'].includes(anomaly.stage)
      ? el('p.note', 'To mark it as known: ', el('code.key', `propolis acknowledge ${anomaly.key}`))
      : el('p.note', 'Key: ', el('code.key', anomaly.key)),
  ];
}

function failingRows({columns = [], rows}) {
  const place = row => dotted(row.change, row.partition, row.file, row.row != null && `row ${row.row}`);
  const grid = el('table',
    el('thead', el('tr', columns.map(name => el('th', name)), el('th', 'Found in'))),
    el('tbody', rows.map(row => el('tr',
      (row.values ?? []).map(value => el('td', value ?? el('i.muted', 'NULL'))),
      el('td.muted', place(row))))));
  return withAttributes(el('div.scrolls', grid), {tabindex: 0, role: 'region', 'aria-label': 'Failing rows'});
}

// The anomalies of all tables that still exist, the most urgent first.
function allAnomalies() {
  const found = tables.filter(table => table.health !== 'retired')
    .flatMap(table => (table.anomalies ?? []).map(anomaly => ({table, anomaly})));
  return Object.keys(STAGES).flatMap(stage => found.filter(({anomaly}) => anomaly.stage === stage));
}

function anomalyList(shown, pageSize) {
  return el('div.card', paged(shown, pageSize, ({table, anomaly}) => disclosure(
    el('summary.row.anomalies', anomalySummary(anomaly), el('span.place', `${databaseName(table)}.${table.name}`)),
    () => [anomalyDetails(anomaly), el('p.note', 'More on ', tableLink(table))])));
}
