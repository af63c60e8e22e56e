// Compiles the kernel, then writes the library, the command line, the construct and the functions to dist/.
import { execFileSync } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { buildKernel } from "./build-kernel.mjs";
import { licencesOf } from "./licences.mjs";
import { BUILD_RECORD, sourceDigest } from "./sources.mjs";

const FUNCTIONS = ["on-upload", "sweep", "summarize"];
// Each is a file of its own beside the command line, which only pays for it when it needs it.
const HEAVY_PACKAGES = [
  "@aws-sdk/client-s3",
  "@rgrove/parse-xml",
  "fflate",
  "iconv-lite",
  "p-map",
  "picomatch",
  "yaml",
  "yauzl",
];

/** @type {string[]} */
const bundledFiles = [];

// Only a refusal loads file-type, so the library and the command line have it as a file of its own.
const FILE_TYPE = { alias: { "file-type": "./file-type.cjs" }, external: ["./file-type.cjs"] };

/** @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  const common = { bundle: true, target: "node20", mainFields: ["module", "main"], ...options };
  const { metafile } = await build({ platform: "node", logLevel: "warning", ...common, metafile: true });
  bundledFiles.push(...Object.keys(metafile.inputs));
}

/** @param {string} name */
const vendorPath = (name) => `vendor/${name.split("/").at(-1)}`;

/** @type {import("esbuild").Plugin} */
const loadWhenNeeded = {
  name: "load-when-needed",
  setup(build) {
    build.onResolve({ filter: new RegExp(`^(${HEAVY_PACKAGES.join("|")})$`) }, ({ path }) => ({
      path: `./${vendorPath(path)}.js`,
      external: true,
    }));
    build.onResolve({ filter: /^\.\/program\.ts$/ }, () => ({ path: "./program.js", external: true }));
  },
};

/** Puts the script and the style of the page that `explain --html` writes into a module that the bundles embed. */
async function buildPage() {
  const entryPoints = ["lib/tools/explain/page/main.ts", "lib/tools/explain/page/style.css"];
  const options = { entryPoints, bundle: true, minify: true, outdir: "dist" };
  const { outputFiles, metafile } = await build({ ...options, write: false, metafile: true });
  bundledFiles.push(...Object.keys(metafile.inputs));
  const [script, style] = outputFiles.map(({ text }) => JSON.stringify(text));
  writeFileSync(
    "lib/tools/explain/page.generated.ts",
    `export const script: string = ${script};\nexport const style: string = ${style};\n`,
  );
}

const digest = sourceDigest();
await Promise.all([buildKernel(), buildPage()]);
await Promise.all([
  bundle({ entryPoints: ["lib/index.ts"], outfile: "dist/index.mjs", format: "esm", ...FILE_TYPE }),
  bundle({ entryPoints: ["file-type"], outfile: "dist/file-type.cjs", minifyWhitespace: true }),
  // CommonJS, because Node starts it several milliseconds sooner.
  bundle({
    entryPoints: { cli: "lib/cli/main.ts", program: "lib/cli/program.ts" },
    outdir: "dist",
    define: { PACKAGE_VERSION: JSON.stringify(manifest.version) },
    supported: { "dynamic-import": false },
    minifyWhitespace: true,
    loader: { ".cpp": "text", ".py": "text", ".tex": "text" },
    plugins: [loadWhenNeeded],
    ...FILE_TYPE,
  }),
  bundle({
    entryPoints: HEAVY_PACKAGES.map((name) => ({ in: name, out: vendorPath(name) })),
    outdir: "dist",
    supported: { "dynamic-import": false },
    minifyWhitespace: true,
  }),
  bundle({
    entryPoints: { cdk: "infra/index.ts", "cdk-app": "infra/app.ts" },
    outdir: "dist",
    packages: "external",
    define: { "import.meta.dirname": "__dirname" },
  }),
  // `npm run local`, and the parts of it that the benchmark loads.
  bundle({
    entryPoints: ["main", "runtime", "programs", "s3-access", "seaweed"].map((name) => `local/${name}.ts`),
    outdir: "dist/local",
    outExtension: { ".js": ".mjs" },
    format: "esm",
    packages: "external",
  }),
  bundle({
    entryPoints: FUNCTIONS.map((name) => `functions/${name}/index.ts`),
    outdir: "dist/functions",
    outExtension: { ".js": ".mjs" },
    format: "esm",
    minifyWhitespace: true,
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  }),
]);
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "scripts/tsconfig.types.json"], {
  stdio: "inherit",
});
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licencesOf(bundledFiles));
chmodSync("dist/cli.js", 0o755);
writeFileSync(BUILD_RECORD, digest);
