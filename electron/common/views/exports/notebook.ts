/** A notebook for Google Colab that holds Warpscope's own engine, runs one command with it, and downloads the snapshot. */
import { makePreset } from '../../files/preset';
import { writeJson } from '../../files/json';
import type { Program } from '../../model/program';
import type { Job } from '../../model/request-schema';
import { CUSTOM } from '../../model/source/own-kernel';

/** What a notebook does: it writes the files, and runs `warpscope` with these words. */
export interface NotebookTask {
  /** The user's code, which is shown, and may be changed there. */
  sources: Record<string, string>;
  /** Files that only Warpscope reads. */
  data: Record<string, string>;
  words: string[];
}

export const NOTEBOOK_EXTENSION = 'ipynb';
const SNAPSHOT = 'colab.warpscope';
const BASE64_LINE = 65_536;

/** A JSON string is a Python string too, and inside one no line can pass for code or a notebook's magic. */
const literal = (text: string): string => JSON.stringify(text);

function writing([name, text]: [string, string]): string {
  const lines = text.split(/(?<=\n)/).map((line) => `    ${literal(line)}\n`);
  return `write(${literal(name)},\n${lines.join('')})`;
}

const INTRODUCTION = `# Warpscope on Colab

1. Choose **Runtime → Change runtime type → T4 GPU**, unless this notebook has a GPU already.
2. Choose **Runtime → Run all**.
3. Open the downloaded \`${SNAPSHOT}\` in Warpscope.

The first cell holds Warpscope's engine, so there is nothing to install yourself.`;

const preparing = (
  engine: string,
  wantsClang: boolean,
): string => String.raw`#@title Unpack the engine
import base64, os, pathlib, shutil, subprocess, sys

ON_COLAB = "google.colab" in sys.modules
ENGINE = (
${(engine.match(new RegExp(`.{1,${BASE64_LINE}}`, 'g')) ?? []).map((line) => `    "${line}"`).join('\n')}
)
home = pathlib.Path("warpscope").resolve()
shutil.rmtree(home / "app", ignore_errors=True)
(home / "app").mkdir(parents=True)
subprocess.run(["tar", "-xzof", "-"], input=base64.b64decode(ENGINE), cwd=home / "app", check=True)

node = shutil.which("node")
if not node or subprocess.run([node, "-e", "process.exit(+(parseInt(process.versions.node) < 18))"]).returncode:
    print("Fetching Node.js…")
    release = "https://nodejs.org/dist/v22.11.0/node-v22.11.0-linux-x64.tar.xz"
    subprocess.run(f"curl -fsSL {release} | tar -xJo --strip-components=1", shell=True, cwd=home, check=True)
    node = str(home / "bin" / "node")
${
  wantsClang
    ? `
if ON_COLAB and not shutil.which("clang"):
    print("Fetching clang, with which Warpscope looks for races and other hazards…")
    subprocess.run("apt-get update -qq && apt-get install -qq -y clang", shell=True, capture_output=True)
`
    : ''
}
def write(name, text):
    file = home / "work" / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8", errors="replace")`;

const running = ({ data, words }: NotebookTask): string => `#@title Run it on the GPU
${Object.entries(data).map(writing).join('\n')}
snapshot = home / ${literal(SNAPSHOT)}
snapshot.unlink(missing_ok=True)
command, *words = [${words.map(literal).join(', ')}]
done = subprocess.run(
    [node, home / "app" / "cli.cjs", command, "--device", "gpu", "--no-history", "--out", snapshot, *words],
    cwd=home / "work",
    env={**os.environ, "WARPSCOPE_HOME": str(home / "library")},
    stdin=subprocess.DEVNULL,
    stdout=subprocess.PIPE,
    stderr=subprocess.STDOUT,
)
print(done.stdout.decode(errors="replace"))
if not snapshot.exists():
    raise SystemExit("Nothing was run. If there is no GPU, choose Runtime → Change runtime type.")`;

const DOWNLOADING = `#@title Download the snapshot
if ON_COLAB:
    from google.colab import files
    files.download(str(snapshot))
else:
    print("The snapshot is", snapshot)`;

/** Colab shows only the title of a cell that is a form. */
const cell = (source: string, isShown = false) => ({
  cell_type: 'code',
  metadata: isShown ? {} : { cellView: 'form', jupyter: { source_hidden: true } },
  execution_count: null,
  outputs: [],
  source,
});

export function taskForRequest({ request, options }: Job): NotebookTask {
  const { kernel, problem } = request;
  const { budgetSeconds, allow = [] } = options;
  return {
    sources: kernel ? { 'kernel.cu': kernel.source } : {},
    data: { 'request.json': writeJson(makePreset('From a notebook', '', request)) },
    words: [
      ...['run', '--preset', 'request.json', '--budget', String(budgetSeconds)],
      // The flag would add the kernel to variants that leave it out.
      ...(kernel && request.variants?.includes(CUSTOM) !== false ? ['--kernel', 'kernel.cu'] : []),
      ...(kernel || problem ? ['--trust-kernel'] : []),
      ...(allow.length > 0 ? ['--allow', allow.join()] : []),
    ],
  };
}

/** Paths start with "./", so that none is taken for a flag. */
export function taskForProgram(program: Program): NotebookTask {
  const { files, units, includeFolders = [], defines = [], args = [] } = program;
  return {
    sources: Object.fromEntries(files.map(({ name, text }) => [name, text])),
    data: {},
    words: [
      ...['check', ...units.map((unit) => `./${unit}`)],
      ...includeFolders.flatMap((folder) => ['-I', `./${folder}`]),
      ...defines.flatMap((define) => ['-D', define]),
      ...(args.length > 0 ? ['--', ...args] : []),
    ],
  };
}

/** `engine` is the archive of the app for Linux, in base64. */
export function notebookFor(task: NotebookTask, engine: string): string {
  const sources = Object.entries(task.sources);
  return JSON.stringify({
    nbformat: 4,
    nbformat_minor: 0,
    metadata: {
      accelerator: 'GPU',
      colab: { gpuType: 'T4' },
      kernelspec: { name: 'python3', display_name: 'Python 3' },
      language_info: { name: 'python' },
    },
    cells: [
      { cell_type: 'markdown', metadata: {}, source: INTRODUCTION },
      cell(preparing(engine, sources.length > 0)),
      ...sources.map((source) => cell(writing(source), true)),
      cell(running(task)),
      cell(DOWNLOADING),
    ],
  });
}
