// What a kernel's author does in VS Code, and must see. `scripts/test-extension` runs it, and names the programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";

import { eventually, Workbench } from "./workbench";

const [pointee = "", tools = "", screenshots = ""] = process.argv.slice(2);
const home = mkdtempSync(join(tmpdir(), "pointee-vscode-"));
const folder = join(home, "kernels");
let code: Workbench;
let isSound = true;

function build(input: string, output: string): void {
  execFileSync(pointee, ["build", input, "-o", join(folder, output)]);
}

async function shoot(name: string): Promise<void> {
  await code.page.screenshot({ path: join(screenshots, `${name}.png`) });
}

/** A step leaves a screenshot, also if it fails. Each builds on those before it. */
function step(name: string, body: () => Promise<void>): void {
  void test(name, async () => {
    assert(isSound, "an earlier step failed");
    isSound = false;
    await body().finally(() => shoot(name.replaceAll(/\W+/g, "-")));
    isSound = true;
  });
}

before(async () => {
  cpSync("test/workspace", folder, { recursive: true });
  build("../../examples/saxpy.ll", "built.spv");
  execFileSync("llvm-as-22", ["../../examples/list.ll", "-o", join(folder, "list.bc")]);
  const settings = {
    "pointee.path": pointee,
    "pointee.device": "device.json",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.activityBar.location": "hidden",
    "chat.disableAIFeatures": true,
    "breadcrumbs.enabled": false,
    "editor.scrollBeyondLastLine": false,
    "editor.minimap.enabled": false,
    "editor.stickyScroll.enabled": false,
    "editor.hover.above": false,
    "files.autoSave": "off",
    "git.enabled": false,
    "telemetry.telemetryLevel": "off",
    "workbench.enableExperiments": false,
    "json.schemaDownload.enable": false,
    "extensions.autoCheckUpdates": false,
  };
  code = await Workbench.start({ tools, vsix: resolve("pointee.vsix"), home, folder, settings });
});

after(async () => {
  await code.stop();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
});

step("a quick fix declares a builtin", async () => {
  await code.open("ids.ll");
  await code.editor("ids.ll").locator(".squiggly-error").waitFor();
  await code.goTo("ids.ll", 2, 32);
  await code.editor("ids.ll").locator(".lightBulbWidget, .codicon-gutter-lightbulb").first().waitFor();
  await code.expectQuickFix("size_t get_global_id(uint dimension)");
  await shoot("the-quick-fixes");
  await code.page.keyboard.press("Enter");
  await eventually(async () => {
    assert.match(await code.text("ids.ll"), /declare spir_func i64 @_Z13get_global_idj\(i32\)/);
  });
  await code.editor("ids.ll").locator(".squiggly-error").waitFor({ state: "detached" });
  await code.run("View: Revert and Close Editor");
});

step("a binary opens as assembly", async () => {
  await code.open("built.spv");
  await eventually(async () => {
    assert.match(await code.text("built.spv"), /OpEntryPoint Kernel %saxpy/);
  });
  const entry = (await code.lines("built.spv")).find((line) => line.text.includes("OpEntryPoint"));
  assert(entry);
  await code.goTo("built.spv", entry.number, entry.text.indexOf("%saxpy") + 2);
  await code.expectHover(/%saxpy\s=\sOpFunction/);
});

step("an id leads to its definition", async () => {
  await code.page.keyboard.press("F12");
  await eventually(async () => {
    assert.match(await code.text("built.spv"), /%saxpy = OpFunction/);
  });
});

step("a binary follows its file", async () => {
  build("../../examples/cast.ll", "built.spv");
  await eventually(async () => {
    assert.match(await code.text("built.spv"), /%clear/);
  });
});

step("bitcode opens as IR", async () => {
  await code.open("list.bc");
  await eventually(async () => {
    assert.match(await code.text("list.bc"), /%out: i32 addrspace/);
  });
});

step("source has the errors of the device", async () => {
  await code.run("View: Close All Editors");
  await code.open("blur.cl");
  await code.editor("blur.cl").locator(".codelens-decoration a", { hasText: "Float64" }).waitFor();
  await code.run("View: Focus Problems");
  const problems = code.page.locator(".markers-panel-container .marker-message-details-container");
  await problems.first().waitFor();
  assert.match((await problems.allInnerTexts()).join().replaceAll("\n", " "), /^[^[]*Float64[^[]*\[Ln 9,[^[]*$/);
});

step("a line of source has its SPIR-V in a hover", async () => {
  await code.goTo("blur.cl", 8, 17);
  await code.expectHover(/OpExtInst\s%float\s%\d+\sfabs/);
});

step("the cursor in the source highlights the views", async () => {
  await code.page.keyboard.press("Escape");
  await code.page.keyboard.press("Control+B");
  await code.run("pointee: Open Linked Views");
  await code.editor("blur.spvasm").waitFor();
  await code.goTo("blur.cl", 9, 26);
  await eventually(async () => {
    assert.match(await code.highlighted("blur.ll"), /fpext float/);
    assert.match(await code.highlighted("blur.spvasm"), /OpFConvert %double/);
    assert.doesNotMatch(await code.highlighted("blur.spvasm"), /fabs/);
  });
  const colourOf = async (file: string, part: string): Promise<string | undefined> =>
    (await code.lines(file)).find((line) => line.text.includes(part))?.colour;
  const colour = await colourOf("blur.cl", "fabs");
  assert(colour !== undefined && colour !== (await colourOf("blur.cl", "* 0.1")));
  assert.deepEqual([await colourOf("blur.ll", "fabs"), await colourOf("blur.spvasm", "fabs")], [colour, colour]);
});

step("the cursor in the SPIR-V highlights the source", async () => {
  const line = (await code.lines("blur.spvasm")).find(({ text }) => text.includes("fabs"));
  assert(line);
  await code.goTo("blur.spvasm", line.number, 1);
  await eventually(async () => {
    assert.match(await code.highlighted("blur.cl"), /^ *float edge = .*$/);
    assert.match(await code.highlighted("blur.ll"), /^.*fabs.*$/);
  });
});

step("a typo leaves the views stale", async () => {
  const before = await code.text("blur.spvasm");
  await code.goTo("blur.cl", 8, 3);
  await code.page.keyboard.type("$ ");
  await eventually(async () => {
    assert.match(await code.notices("blur.spvasm"), /Stale: /);
    assert.match(await code.notices("blur.ll"), /Stale: /);
  });
  assert.equal(await code.text("blur.spvasm"), before);
});

step("the views follow an edit", async () => {
  await code.page.keyboard.press("Backspace");
  await code.page.keyboard.press("Backspace");
  await code.goTo("blur.cl", 9, 29);
  await code.page.keyboard.type("f");
  await code.editor("blur.cl").locator(".codelens-decoration a", { hasText: /Int64$/ }).waitFor();
  await eventually(async () => {
    assert.match(await code.text("blur.spvasm"), /OpStore/);
    assert.doesNotMatch((await code.text("blur.spvasm")) + (await code.notices("blur.spvasm")), /%double|Stale/);
    assert.equal(await code.editor("blur.cl").locator(".squiggly-error").count(), 0);
  });
});

step("an instruction of the IR leads to its source", async () => {
  const line = (await code.lines("blur.ll")).find(({ text }) => text.includes("fabs"));
  assert(line);
  await code.goTo("blur.ll", line.number, line.text.indexOf("call") + 2);
  await code.page.keyboard.press("F12");
  await code.page.locator(".statusbar", { hasText: "Ln 8, Col 16" }).waitFor();
});
