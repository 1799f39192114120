// The data, and the small parts that every view is made of.

const {tables, totals} = JSON.parse(document.getElementById('data').textContent);
const hasManyConnections = new Set(tables.map(table => table.connection)).size > 1;

const HEALTH = {
  unreadable: 'Not read',
  failing: 'Failing',
  warning: 'Warning',
  partial: 'Partly read',
  unchecked: 'No checks',
  passing: 'Passing',
  declined: 'Declined',
  retired: 'Retired',
};
const STAGES = {new: 'New', ongoing: 'Ongoing', acknowledged: 'Acknowledged', resolved: 'Resolved'};

// Makes an element from "tag.class.class". A child that is a string becomes a text node, and
// nothing here parses markup, so no data can become markup.
function el(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter(child => child != null && child !== false);
}

function withAttributes(element, attributes) {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

function link(parameters, ...children) {
  return withAttributes(el('a', children), {href: '#' + new URLSearchParams(parameters)});
}

function tableLink(table, parameters = {}) {
  const {connection, database, name} = table;
  const anchor = link({connection, database, table: name, ...parameters},
    el('span.muted', databaseName(table) + '.'), name);
  anchor.className = 'name';
  return anchor;
}

function databaseName({connection, database}) {
  return hasManyConnections ? `${connection}:${database}` : database;
}

const numbers = new Intl.NumberFormat('en-US', {maximumFractionDigits: 2});
const days = new Intl.DateTimeFormat('en-GB', {dateStyle: 'medium', timeZone: 'UTC'});
const DAY_MILLIS = 86400000;

const number = value => value == null ? '–' : numbers.format(value);
const counted = (count, one, many = one + 's') => `${number(count)} ${count === 1 ? one : many}`;
const scoreText = score => score == null ? '–' : score.toFixed(1);
const dayText = epochDay => days.format(epochDay * DAY_MILLIS);
const timeText = time => `${days.format(new Date(time))}, ${time.slice(11, 16)}\u00a0UTC`;
const sum = values => values.reduce((total, value) => total + value, 0);
const dotted = (...parts) => parts.flat().filter(Boolean).join(' · ');

// Never rounds to none or to all.
function percent(share) {
  if (share > 0 && share < 0.001) return '< 0.1%';
  if (share > 0.999 && share < 1) return '> 99.9%';
  return `${Math.round(1000 * share) / 10}%`;
}

// The length of a list in the store, of which the file may hold only the start.
const lengthOf = (owner, list) => (owner[list]?.length ?? 0) + (owner[list + 'LeftOut'] ?? 0);

function leftOut(count, one, many) {
  return count > 0 && el('p.note', `Left out to keep this file small: ${counted(count, one, many)}.`);
}

const badge = (kind, text) => el(`span.badge.${kind}`, text);
const healthBadge = table => badge(table.health, HEALTH[table.health]);

function section(title, hint, ...content) {
  return el('section', el('div.heading', el('h2', title), hint && el('p.muted', hint)), content);
}

// A list that draws its first items, and more on request, so that a long one opens as fast.
function paged(items, pageSize, draw) {
  const list = el('ul.list');
  const button = el('button.more');
  const drawMore = count => {
    const drawn = list.children.length;
    list.append(...items.slice(drawn, drawn + count).map(item => el('li', draw(item))));
    button.textContent = `Show more (${number(items.length - list.children.length)} left)`;
    button.hidden = list.children.length === items.length;
    return list.children[drawn];
  };
  button.onclick = () => withAttributes(drawMore(100), {tabindex: -1}).focus();
  drawMore(pageSize);
  return [list, button];
}

// A disclosure whose content is drawn when it is first opened.
function disclosure(summary, drawContent, isOpen = false) {
  const details = el('details', summary);
  const fill = () => details.children.length === 1 && details.append(el('div.content', drawContent()));
  details.addEventListener('toggle', fill);
  if (isOpen) {
    fill();
    details.open = true;
  }
  return details;
}

// The cells repeat these names for screen readers and narrow screens.
function columnHeads(kind, ...names) {
  return withAttributes(el(`div.row.heads.${kind}`, names.map(name => el('span', name))),
    {'aria-hidden': true});
}

const cell = (name, ...content) => el('span.cell', el('span.cell-name', name + ' '), content);
