// Builds and updates elements. Strings only ever become text nodes, so nothing from a job can be taken for markup.

const SVG = new Set(['svg', 'path', 'line', 'text']);

/** An element. Children may be nested in arrays; null and false are left out. */
export function h(tag, attributes = {}, ...children) {
  const element = SVG.has(tag) ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) {
      element[name] = value;
    } else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? '' : value);
    }
  }
  element.append(...nodes(children));
  return element;
}

function nodes(children) {
  return children.flat(Infinity)
    .filter(child => child !== false && child != null)
    .map(child => child instanceof Node ? child : document.createTextNode(child));
}

const identity = node => node.nodeName + (node.dataset?.key ?? '');

/** Makes an element's content equal to the given one, but keeps the nodes that stay: they hold focus and selection. */
export function show(parent, ...children) {
  const wanted = nodes(children);
  const identities = new Set(wanted.map(identity));
  [...parent.childNodes].filter(node => !identities.has(identity(node))).forEach(node => node.remove());
  wanted.forEach((node, index) => {
    const present = parent.childNodes[index];
    if (present && identity(present) === identity(node)) {
      update(present, node);
    } else {
      parent.insertBefore(node, present ?? null);
    }
  });
  [...parent.childNodes].slice(wanted.length).forEach(node => node.remove());
}

function update(present, wanted) {
  if (present.nodeType === Node.TEXT_NODE) {
    if (present.data !== wanted.data) {
      present.data = wanted.data;
    }
    return;
  }
  present.getAttributeNames()
    .filter(name => !wanted.hasAttribute(name) && name !== 'open')
    .forEach(name => present.removeAttribute(name));
  wanted.getAttributeNames()
    .filter(name => present.getAttribute(name) !== wanted.getAttribute(name))
    .forEach(name => present.setAttribute(name, wanted.getAttribute(name)));
  present.onclick = wanted.onclick;
  show(present, ...wanted.childNodes);
}
