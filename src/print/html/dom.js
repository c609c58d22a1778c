// Helpers for building the document.

/* exported cloneTemplate, createElement, findElement */

/** Returns a copy of the content of the <template> with this `id`. @param {string} id */
function cloneTemplate(id) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  return document.importNode(template.content, true);
}

/** `selector` must match a descendant of `parent`. @param {ParentNode} parent @param {string} selector */
function findElement(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/** @param {string} tagName @param {(string | Node)[]} children */
function createElement(tagName, ...children) {
  const element = document.createElement(tagName);
  element.append(...children);
  return element;
}
