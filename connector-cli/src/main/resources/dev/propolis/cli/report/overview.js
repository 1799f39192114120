// The first page, and the lists that its links lead to.

const tableCount = counts => sum(Object.values(counts));
const inTrouble = counts => sum(['unreadable', 'failing', 'warning'].map(health => counts[health] ?? 0));
const withHealth = health => tables.filter(table => table.health === health);

function overview() {
  if (tableCount(totals.counts) === 0) return emptyStore();
  const unreadable = withHealth('unreadable');
  const declined = withHealth('declined');
  const others = tables.filter(table => table.health !== 'declined');
  return [
    el('h1', headline(totals.counts)),
    el('p.muted', dotted(
      counted(lengthOf(totals, 'databases'), 'database'),
      counted(tableCount(totals.counts), 'table'),
      totals.lastRun && `Last run ${timeText(totals.lastRun)}`)),
    el('div.card.summary',
      bigScore(totals.score, 'Mean score'),
      el('div.health', healthBar(totals.counts), counters('health', HEALTH, totals.counts)),
      trendChart('Mean score', totals.trend.days, totals.trend.scores, scoreRange, scoreText)),
    unreadable.length > 0 && section('Could not be read', 'Nothing is known of their data now.',
      el('div.alarm', problemList(unreadable, 5))),
    tableCount(totals.anomalies) > 0 && section('What failed', counters('stage', STAGES, totals.anomalies),
      anomalyList(allAnomalies(), 5)),
    others.length > 0 && section('Tables', 'Worst first', tableList(others, 15)),
    section('Databases', 'The mean of their tables, worst first', databaseList()),
    declined.length > 0 && section('Declined tables', 'Their files alone would not give Hive’s answer.',
      problemList(declined, 10)),
    omissions(),
  ];
}

function headline(counts) {
  const current = tableCount(counts) - (counts.retired ?? 0);
  const trouble = inTrouble(counts);
  if (trouble > 0) {
    return `${number(trouble)} of ${counted(current, 'table')} ${trouble === 1 ? 'needs' : 'need'} attention`;
  }
  if (!counts.passing) return 'No table has been checked in full';
  if (counts.passing === current) return 'Every table passes its checks';
  return `${number(counts.passing)} of ${counted(current, 'table')} passed, and none failed`;
}

function bigScore(score, title) {
  return el('div.big', el('span.muted', title), el('p', el('b', scoreText(score)), score != null && ' / 100'));
}

function counters(parameter, names, counts) {
  return el('span.counters', Object.keys(names).filter(kind => counts[kind]).map(kind =>
    link({[parameter]: kind}, el(`span.swatch.${kind}`), el('b', number(counts[kind])), ' ', names[kind].toLowerCase())));
}

function databaseList() {
  return el('div.card', paged(totals.databases, 10, entry => {
    const {connection, database, counts, score} = entry;
    const states = Object.keys(HEALTH).filter(health => counts[health])
      .map(health => `${number(counts[health])} ${HEALTH[health].toLowerCase()}`);
    return el('div.row.databases',
      el('div', el('span.name', link({connection, database}, databaseName(entry))), el('p.reason', dotted(states))),
      healthBar(counts),
      cell('Score', el('b.score', scoreText(score))));
  }));
}

function omissions() {
  const unlisted = tableCount(totals.counts) - tables.length;
  const shortened = tables.filter(table => table.shortened).length;
  const anomalies = tableCount(totals.anomalies) - allAnomalies().length;
  const items = [
    unlisted > 0 && `${counted(unlisted, 'table')}, the least urgent. The totals include them.`,
    totals.databasesLeftOut > 0 && `${counted(totals.databasesLeftOut, 'database')}, those with the best scores or none.`,
    shortened > 0 && `Some detail of ${counted(shortened, 'table')}. The page of each says what it lacks.`,
    anomalies > 0 && `${counted(anomalies, 'anomaly', 'anomalies')}, the least urgent of their tables.`,
    totals.trend.daysLeftOut > 0 && `The first ${counted(totals.trend.daysLeftOut, 'day')} of the trend.`,
    'An anomaly shows only its first rows, a long text only its start (…), and a trend only the last run of each day.',
  ];
  return el('footer',
    el('h2', 'What this report leaves out'),
    el('ul', present(items).map(item => el('li', item))),
    el('p', `Written ${timeText(totals.written)}. It can hold values from your tables, so share it with care.`));
}

function emptyStore() {
  return el('div.card.empty',
    el('h1', 'No runs yet'),
    el('p', 'This store holds no table. Fill it with a run, and write the report again:'),
    el('pre', 'propolis run\npropolis report'),
    el('p.muted', 'If there has been a run, give both commands the same --state.'));
}

const backLink = () => el('nav', link({}, '← Overview'));

function healthView(health) {
  const shown = withHealth(health);
  const list = ['unreadable', 'declined'].includes(health) ? problemList : tableList;
  return [
    backLink(),
    el('h1', `${HEALTH[health]}: ${counted(totals.counts[health] ?? 0, 'table')}`),
    el('section', list(shown, 50), leftOut(totals.counts[health] - shown.length, 'table')),
  ];
}

function stageView(stage) {
  const shown = allAnomalies().filter(({anomaly}) => anomaly.stage === stage);
  return [
    backLink(),
    el('h1', `${STAGES[stage]}: ${counted(totals.anomalies[stage] ?? 0, 'anomaly', 'anomalies')}`),
    el('section', anomalyList(shown, 50), leftOut(totals.anomalies[stage] - shown.length, 'anomaly', 'anomalies')),
  ];
}

function databaseView(connection, database) {
  const isMeant = entry => entry.connection === connection && entry.database === database;
  const shown = tables.filter(isMeant);
  const entry = totals.databases?.find(isMeant);
  return [
    backLink(),
    el('h1', databaseName({connection, database})),
    entry && el('p.muted', dotted(headline(entry.counts), `Mean score ${scoreText(entry.score)}`)),
    el('section', tableList(shown, 50), entry && leftOut(tableCount(entry.counts) - shown.length, 'table')),
  ];
}
