// Colour-blind readers can tell blue from orange, and each verdict is also written in its cell.
export const STYLE = `
:root { color-scheme: light dark; --ink: #16191d; --paper: #fff; --faint: #4d5661; --line: #d1d9e0; --shade: #f3f5f8;
  --link: #0b57d0; --right: #ddecfd; }
/* The sticky header must not cover a link that gets the focus. */
html { scroll-padding-top: 3rem; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e6e9ed; --paper: #14171b; --faint: #aab3bd; --line: #3b434c; --shade: #22272e; --link: #8ab8ff;
    --right: #17345c; }
}
body { max-width: 100rem; margin: 0 auto; padding: 1rem min(1.5rem, 3vw) 3rem; color: var(--ink); background: var(--paper);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h2 { margin-top: 2rem; }
h3 { margin: 0; }
h4 { margin: 0.75rem 0 0.25rem; }
a { color: var(--link); }
small, .key, .back { font-size: 13px; font-weight: normal; }
small, .key { color: var(--faint); }
/* Collapsed borders would not move with the sticky cells. */
table { border-spacing: 0; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25rem 0.4rem; border: solid var(--line); border-width: 0 1px 1px 0; text-align: center; white-space: nowrap; }
th { background: var(--paper); }
th:first-child { border-left-width: 1px; text-align: left; white-space: normal; }
thead { position: sticky; top: 0; z-index: 1; }
thead th { border-top-width: 1px; background: var(--shade); text-transform: capitalize; }
thead th, tfoot td { font-size: 13px; }
tbody th { font-weight: 500; }
tr { break-inside: avoid; }
tr:target th { background: var(--shade); }
th small { display: block; line-height: 1.3; }
.figure { text-align: right; }
.wide { container-type: inline-size; }
#matrix { width: 100%; }
#matrix :is(td, th + th) { width: 0; }
#matrix .test { min-width: 27px; padding: 0; font-size: 11px; }
.badge { padding: 0.1rem 0.45rem; border-radius: 4px; font-size: 13px; white-space: nowrap; vertical-align: middle; }
.AC { background: var(--right); }
.WA, .RE { background: #c23f1c; color: #fff; }
.TLE, .MLE, .OLE { background: #fdd08a; color: #16191d; }
.CE, .none { background: var(--line); }
ol { columns: 18rem; column-gap: 1rem; margin: 0; padding: 0; }
li small { white-space: nowrap; }
li { margin-left: 2.5rem; break-inside: avoid; }
section { margin: 1rem 0; padding: min(1rem, 3vw); border: 1px solid var(--line); border-radius: 8px; }
section p, .counterexample p { margin: 0.4rem 0; }
.back { float: right; margin-left: 1rem; }
.cut { font-style: italic; }
pre { margin: 0; padding: 0.5rem 0.75rem; background: var(--shade); border-radius: 4px; overflow-x: auto; line-height: 1.3; }
.errors pre { white-space: pre-wrap; }
.counterexample { display: flex; flex-wrap: wrap; gap: 0 2rem; align-items: flex-start; }
.counterexample > div { min-width: min(20rem, 100%); max-width: 100%; }
.counterexample > div + div { flex: 1 1 max(22rem, var(--map)); }
.answers { display: flex; flex-wrap: wrap; gap: 0 1rem; }
.answers > div { flex: 1 1 8rem; max-width: 100%; }
.input pre { max-height: 24rem; }
/* A wide map scrolls, and does not shrink until it cannot be read. */
.map { overflow-x: auto; }
img { width: clamp(0.75 * var(--map), 100%, 1.5 * var(--map) + 100px); }
@media screen and (width < 36rem) {
  #matrix tr > :nth-child(n + 4) { display: none; }
  .none { display: inline-block; width: min-content; white-space: normal; overflow-wrap: normal; }
}
@media print {
  :root { color-scheme: light; --faint: #16191d; }
  body { padding: 0 2px; font-size: 13px; }
  thead { position: static; }
  .badge { border: 1px solid; background: none; color: #000; }
  .badge.AC { border: 0; font-weight: normal; }
  .back, .downloads, .large pre, .large .cut, .test, tfoot { display: none; }
  h2, h3, h4 { break-after: avoid; }
  section { break-inside: avoid; }
  pre { white-space: pre-wrap; }
  .input pre { max-height: none; font-size: 10px; }
  .large h4::after { content: " (too large to print)"; }
  img { width: min(100%, 1.5 * var(--map) + 100px); max-height: 16cm; object-fit: contain; object-position: left; }
}
`;

/** The tests get a column each only where all of them fit beside a first column that can be read. */
export const matrixStyle = (tests: number): string =>
  `@container (width < ${680 + 28 * tests}px) { .test, tfoot { display: none; } #matrix { max-width: 64rem; } }`;
