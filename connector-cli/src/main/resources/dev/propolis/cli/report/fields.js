// A table's fields, each of which opens to show its profile.

function fieldList(table, openName) {
  const {fields} = table;
  const opened = fields.findIndex(field => field.name === openName);
  return el('div.card',
    columnHeads('fields', 'Field', 'Histogram', 'NULL', 'Distinct', 'Score'),
    paged(fields, Math.max(60, opened + 1), field =>
      disclosure(fieldSummary(table, field), () => fieldDetails(table, field), field.name === openName)));
}

function fieldSummary(table, field) {
  return el('summary.row.fields',
    el('div',
      el('span.name', field.name), ' ',
      field.label && el('span.tag', field.label), ' ',
      field.masked && el('span.tag', 'masked'),
      el('p.reason', dotted(field.type, field.comment))),
    field.shape || !field.patterns ? smallHistogram(field.shape) : el('code.pattern', field.patterns[0][0]),
    cell('NULL', field.nulls == null || !table.rows ? '–' : nullsText(table, field)),
    cell('Distinct', field.estimated && field.distinct != null && '≈ ', number(field.distinct)),
    cell('Score', el('b.score', scoreText(field.score))));
}

// The elements of an array or a map are not rows, so their NULLs are no share of those.
function nullsText(table, field) {
  return field.name.includes('.') ? number(field.nulls) : percent(field.nulls / table.rows);
}

function fieldDetails(table, field) {
  if (field.nulls == null) return el('p.note', 'This field was not profiled.');
  const rounded = value => value == null ? null : Number(value).toLocaleString('en-US', {maximumSignificantDigits: 6});
  const figures = Object.entries({
    Least: field.min,
    Median: field.median,
    Greatest: field.max,
    Mean: rounded(field.mean),
    Deviation: rounded(field.stdDev),
    Length: field.minLength == null ? null : `${number(field.minLength)} to ${number(field.maxLength)}`,
    NULLs: number(field.nulls),
    NaN: field.nans && number(field.nans),
    Infinite: field.infinite && number(field.infinite),
  }).filter(([, value]) => value != null);
  // A histogram with a bar for each value already shows the frequent ones.
  const showsTop = field.top?.[0][1] > 1 && field.bars?.length !== field.distinct;
  return [
    el('dl', figures.map(([name, value]) => el('div', el('dt', name), el('dd', value)))),
    el('div.charts',
      field.bars && barChart('Histogram', field.bars, number),
      showsTop && barChart('Frequent values', field.top, number),
      field.patterns && barChart('Patterns (9 digit, A capital, a letter)', field.patterns, percent)),
    field.estimated && el('p.note', 'The distinct count, the median and the charts are estimates.'),
    table.shortened && el('p.note', 'Its other figures are left out to keep this file small.'),
  ];
}
