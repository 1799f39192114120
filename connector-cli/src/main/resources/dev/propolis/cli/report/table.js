// The page of one table.

const VERDICTS = {passed: 'Passed', failed: 'Failed', unasserted: 'No rows', error: 'Error'};

function tableView(table, openField) {
  const {connection, database, trend} = table;
  const isCurrent = wasRead(table) && table.health !== 'retired';
  const asOf = !isCurrent && 'As of the last time it was read';
  return [
    el('nav', link({}, '← Overview'), ' / ', link({connection, database}, databaseName(table))),
    el('div.title', el('h1', table.name), healthBadge(table)),
    table.comment && el('p', table.comment),
    el('p.muted', dotted(
      isCurrent && table.rows != null && counted(table.rows, 'row'),
      table.partitions != null && counted(table.partitions, 'partition'),
      table.format,
      table.throughServer && 'Through HiveServer2',
      table.time && `Last run ${timeText(table.time)}`)),
    notices(table),
    table.health !== 'declined' && el('div.card.summary',
      bigScore(table.score, 'Score'),
      trendChart('Score', trend.days, trend.scores, scoreRange, scoreText),
      trendChart('Rows', trend.days, trend.rows, countRange, number)),
    table.health !== 'declined' && leftOut(trend.daysLeftOut, 'earlier day'),
    lengthOf(table, 'anomalies') > 0 && section('What failed', asOf, tableAnomalies(table)),
    isCurrent && lengthOf(table, 'losses') > 0 && section('Where the points went', 'Greatest loss first', losses(table)),
    lengthOf(table, 'notPassed') + lengthOf(table, 'passed') > 0 && section(isCurrent ? 'Checks' : 'Earlier verdicts', asOf, checks(table, isCurrent)),
    lengthOf(table, 'fields') > 0 && section('Fields', table.rows != null && asOf,
      table.fields && fieldList(table, openField), leftOut(table.fieldsLeftOut, 'field')),
  ];
}

function notices(table) {
  const notice = (kind, title, ...texts) =>
    el(`div.notice.${kind}`, el('b', title), present(texts).map(text => el('p', text)));
  return [
    table.health === 'retired' && notice('retired', 'Retired',
      'It is gone from the metastore, and counts towards no score. This is how it was last seen.'),
    table.health === 'unreadable' && notice('unreadable', 'This table could not be read', table.problem, table.advice),
    table.health === 'declined' && notice('declined', 'This table is declined', table.problem, table.advice),
    table.partial && notice('partial', 'Only a part was read', 'The figures and verdicts say nothing of the rest.'),
    !table.partial && table.trend.narrowed && notice('partial', 'The last run had a filter or a limit',
      'The figures and verdicts are of the rows that it let through.'),
    isStale(table) && notice('warning', 'Later runs did not cover this table', 'What follows may be out of date.'),
    table.trend.problem && notice('warning', 'Its history could not be read', table.trend.problem),
    table.warnings && notice('warning', 'Warnings', table.warnings),
    leftOut(table.warningsLeftOut, 'warning'),
  ];
}

function tableAnomalies({anomalies, anomaliesLeftOut}) {
  return [
    anomalies && el('div.card', paged(anomalies, 10, anomaly => disclosure(
      el('summary.row.anomalies', anomalySummary(anomaly), el('code.place', anomaly.key)),
      () => anomalyDetails(anomaly),
      anomaly === anomalies[0]))),
    leftOut(anomaliesLeftOut, 'anomaly', 'anomalies'),
  ];
}

function losses(table) {
  return [
    table.losses && el('div.card', paged(table.losses, 8, loss => el('div.row.losses',
      el('b', loss.points ? `−${scoreText(loss.points)}` : '< 0.1'),
      el('span', el('p', lossText(loss)), el('p.reason', loss.reason.match(CHECK_PREFIX)?.[1])),
      bar(loss.points / table.losses[0].points)))),
    leftOut(table.lossesLeftOut, 'smaller reason'),
  ];
}

function checks(table, isCurrent) {
  const shown = [...table.notPassed ?? [], ...table.passed ?? []];
  const kind = check => {
    if (check.status === 'passed') return isCurrent ? 'passing' : 'retired';
    return check.warn && check.status !== 'error' ? 'warning' : 'failing';
  };
  return [
    shown.length > 0 && el('div.card', paged(shown, 10, check => el('div.row.checks',
      el('span', badge(kind(check), VERDICTS[check.status])),
      el('div', el('span.name', check.id), el('p.reason', dotted(check.warn && 'Warning only', check.message)))))),
    leftOut(table.notPassedLeftOut, 'check that did not pass', 'checks that did not pass'),
    leftOut(table.passedLeftOut, 'check that passed', 'checks that passed'),
  ];
}
