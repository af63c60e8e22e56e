import { printable } from "../../io/text/quoting.ts";

/** Escapes text for HTML and XML. No XML document may hold U+FFFE or U+FFFF, even as a reference. */
export function escaped(text: string): string {
  return printable(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The start of a page that the browser keeps from loading anything. */
export function pageHead(title: string, style: string, { hasScript }: { hasScript: boolean }): string {
  const scripts = hasScript ? "script-src 'unsafe-inline'; " : "";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${scripts}style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${escaped(title)}</title>
<style>${style}</style>`;
}

/** An SVG element. `content` is markup already. */
export function tag(name: string, attributes: Record<string, string | number>, content = ""): string {
  const list = Object.entries(attributes)
    .map(([key, value]) => ` ${key}="${typeof value === "number" ? rounded(value) : escaped(value)}"`)
    .join("");
  return content === "" ? `<${name}${list}/>` : `<${name}${list}>${content}</${name}>`;
}

export const rounded = (pixels: number): number => Math.round(pixels * 10) / 10;
