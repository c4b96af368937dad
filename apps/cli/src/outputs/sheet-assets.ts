export const SHEET_STYLE = `
:root { color-scheme: light dark; --page: #f6f5f2; --card: #fff; --ink: #1f2328; --soft: #656d76; --line: #e0ded8;
  --check: #f0efeb; --link: #0b62c4; --bad: #b3261e; --warn: #8a5a00 }
@media (prefers-color-scheme: dark) {
  :root { --page: #16181b; --card: #202327; --ink: #e8e8e6; --soft: #9aa1a9; --line: #33373d;
  --check: #2a2e33; --link: #7db4f5; --bad: #f2948c; --warn: #e5b85c }
}
* { box-sizing: border-box }
[hidden] { display: none }
body { margin: 0 auto; max-width: 1600px; padding: 24px clamp(12px, 3vw, 40px);
  background: var(--page); color: var(--ink); font: 14px/1.45 system-ui, sans-serif }
header { display: flex; flex-wrap: wrap; gap: 12px 24px; align-items: center; justify-content: space-between }
h1 { margin: 0; font-size: 22px; overflow-wrap: anywhere }
h2 { margin: 28px 0 12px; font-size: 16px }
p { margin: 4px 0 }
a { color: var(--link); text-decoration: none }
a:hover { text-decoration: underline }
header p, section > p, small, summary, thead, footer, .source { color: var(--soft); font-weight: 400 }
footer { margin-top: 32px; font-size: 12px }
input { width: 260px; padding: 8px 12px; font: inherit; color: inherit }
input, figure, .scroll { border: 1px solid var(--line); border-radius: 8px; background: var(--card) }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(190px, 1fr)); gap: 14px }
figure { margin: 0; overflow: hidden; content-visibility: auto; contain-intrinsic-size: auto 260px }
figure > a { display: block; position: relative; aspect-ratio: 1 }
img { position: absolute; inset: 0; margin: auto; max-width: 100%; max-height: 100%;
  background: repeating-conic-gradient(var(--check) 0 25%, var(--card) 0 50%) 0 0 / 16px 16px }
figcaption { padding: 8px 10px; border-top: 1px solid var(--line); font-size: 13px; overflow-wrap: anywhere }
summary { cursor: pointer }
ul { margin: 4px 0 0; padding: 0; font-size: 12px }
li { display: flex; flex-wrap: wrap; gap: 0 6px }
li span { margin-right: auto }
.warning { color: var(--warn) }
.scroll { max-height: 45vh; overflow: auto }
table { width: 100%; border-collapse: collapse }
th, td { padding: 7px 12px; text-align: left; vertical-align: top }
tbody tr { border-top: 1px solid var(--line) }
tbody th, .source { min-width: 13em; overflow-wrap: anywhere }
thead th { position: sticky; top: 0; background: var(--card); font-weight: 400 }
.state { color: var(--bad) }
code { font-size: 12px; color: var(--soft) }
`;

export const SHEET_SCRIPT = `
const folded = (text) => text.normalize("NFKC").toLowerCase();
const entries = [...document.querySelectorAll("[data-find]")].map((node) => [node, folded(node.dataset.find)]);
document.querySelector("input").addEventListener("input", ({ target }) => {
  const wanted = folded(target.value.trim());
  for (const [node, text] of entries) node.hidden = !text.includes(wanted);
});
`;
