"""The manual's examples, run page by page with their budgets cut, and its links.

A block whose first line is `# NAME.py` or `# NAME.yaml` is saved under that name, and a command after `for:`
on that line is run. The pages that a newcomer starts with are in the quick suite.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from cli import COMMAND, ROOT
from markdown_it import MarkdownIt

from harness.cli.main import drlbench

PAGES = sorted(["README.md", *(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))])
QUICK = ("docs/adding-an-algorithm.md", "docs/comparing.md")
CUT = {"--steps": "64", "--seeds": "2", "--episodes": "2", "--curve-points": "0"}
LEAST_STEPS = {"docs/games.md": "1024", "docs/transfer.md": "8192"}  # Their learners refuse fewer.
# Their drlbench commands are still parsed.
NOT_RUN = {
    r"^(make|pip|git|dvc) |drlbench init": "installs, or has a test of its own",
    r"--ray |minari:": "needs another machine",
    r"harness\.(maintenance|speed)\.|--baseline fp32": "takes minutes, or rewrites the repository",
    r"data/|~/\.minari|MINARI_DATASETS_PATH|rl-zoo/|import runs/": "needs the reader's data",
    r"results/reference|reference-classic|run learning": "needs the published runs",
    r"report (quick|-a ppo -a sac|--from-manifest)": "needs the reader's runs",
}
SCORES = "algorithm,task,seed,{}\n" + "".join(f"theirs,Acrobot-v1,{n},{-90 - n}\n" for n in range(3))


def blocks(page):
    tokens = MarkdownIt().parse((ROOT / page).read_text())
    return [(token.info, token.content) for token in tokens if token.type == "fence"]


def saved_name(text):
    named = re.match(r"# ([\w/]+\.(?:py|yaml))\b", text)
    return named and named[1]


def commands(language, text):
    if language == "sh":
        return text.replace("\\\n", "").splitlines()
    return re.findall(r"\A# \S+, for: (.*)", text)


def words_of(line):
    return shlex.split(line.replace("$SLURM_ARRAY_TASK_ID", "0"), comments=True)


def cut(words, page):
    """The last of a repeated flag wins. Of a whole built-in benchmark, one run is trained."""
    if words[0] == "claims":
        return [*words, "--seeds", "1"]
    flags = [word for flag in CUT.items() for word in flag]
    flags += ["--steps", LEAST_STEPS[page]] if page in LEAST_STEPS else []
    if words[0] == "report" and ("--steps" in words or words[-1].endswith(".yaml")):
        return [*words, *flags, "--reps", "50"]
    is_finished = any(word.endswith(".csv") for word in words)
    if words[0] not in ("run", "gate") or is_finished:
        return words
    is_whole = words[0] == "run" and re.fullmatch(r"\w+", words[1]) and "--shard" not in words
    return [*words, *flags, *["--shard", "0/9999"] * bool(is_whole)]


def with_small_budgets(source):
    source = re.sub(r"(steps[=:] ?)[\d_]+", rf"\g<1>{CUT['--steps']}", source)
    return re.sub(r"(seeds[=:] ?)\d+", rf"\g<1>{CUT['--seeds']}", source)


def call(folder, arguments, allowed=(0,)):
    done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
    assert done.returncode in allowed, f"{shlex.join(map(str, arguments))}\n{done.stdout}{done.stderr}"


def furnish(folder, page):
    """What the page takes its reader to have."""
    text = (ROOT / page).read_text()
    for name in ("scores.csv", "old.csv", "d4rl_final.csv"):
        (folder / name).write_text(SCORES.format("final_return" if "d4rl" in name else "score"))
    for store in ("new/results", "shard-0", "shard-1"):
        if store in text:
            call(folder, [*COMMAND, "import", "scores.csv", "--results", store])
    if page in ("docs/reports.md", "docs/statistics.md"):
        call(folder, [*COMMAND, "import", "scores.csv", "-a", "ppo"])
    if "--against" in text:
        (folder / "benchmark.yaml").write_text(
            "experiments: [{algorithms: q-learning, tasks: FrozenLake-v1}]"
        )
        commit = "git -c user.name=a -c user.email=a@b.c commit -qm Start"
        call(folder, ["sh", "-c", f"git init -q && git add . && {commit} && git branch origin/main"])


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=[] if page in QUICK else [pytest.mark.slow])
        for page in PAGES
        if any(language in ("sh", "python", "yaml") for language, _ in blocks(page))
    ],
)
def test_the_examples_run(page, tmp_path):
    furnish(tmp_path, page)
    ran = []
    for language, text in blocks(page):
        if name := saved_name(text):
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(with_small_budgets(text))
            if name.startswith("test_"):
                call(tmp_path, [sys.executable, "-m", "pytest", name])
        elif language == "python":
            call(tmp_path, [sys.executable, "-c", with_small_budgets(text)])
            ran.append(text)
        for line in commands(language, text):
            if not any(re.search(pattern, line) for pattern in NOT_RUN):
                program, *words = words_of(line.replace("shards/*", "shards/0"))
                assert program == "drlbench", line
                call(tmp_path, [*COMMAND, *cut(words, page)], (0, 3) if words[0] == "gate" else (0,))
                ran.append(line)
    if not ran:
        pytest.skip("None of its examples can run here")


@pytest.mark.parametrize("page", PAGES)
def test_each_command_parses_and_each_link_leads_somewhere(page):
    for language, text in blocks(page):
        if language == "python":
            compile(text, page, "exec")
        for program, *words in map(words_of, commands(language, text)):
            if program == "drlbench":
                parser = drlbench.get_command(click.Context(drlbench), words[0]).make_parser(
                    click.Context(drlbench)
                )
                parser.parse_args(words[1:])
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)[)"]', (ROOT / page).read_text()):
        name, _, anchor = link.partition("#")
        target = ROOT / Path(page).parent / name if name else ROOT / page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], link


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert not [page for page in PAGES[1:] if f"]({page})" not in readme]
