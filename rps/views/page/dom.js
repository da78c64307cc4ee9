// Building the page. Names and reasons are other people's text, so they enter it only as text nodes.

const byId = (id) => document.getElementById(id);

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const NUMBERS = new Intl.NumberFormat("en");
const whole = (number) => NUMBERS.format(number);
const signed = (number) => (number > 0 ? "+" : "") + whole(number);
const roundCounts = (wins, losses, ties) => `${whole(wins)} won, ${whole(losses)} lost, ${whole(ties)} tied`;
const sequence = (length) => Array.from({ length }, (_, index) => index);
