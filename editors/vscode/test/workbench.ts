// A real VS Code with the packaged extension: code-server on localhost, in headless Chromium.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";

import { type Browser, chromium, type Locator, type Page } from "playwright-core";

/** Only a fault takes this long. */
const PATIENCE_MS = 45_000;

export interface Setup {
  /** Holds the `code-server` program and its Node.js. */
  tools: string;
  vsix: string;
  /** An empty folder for VS Code's own files. */
  home: string;
  folder: string;
  settings: Record<string, unknown>;
}

/** Waits until a check throws no more. */
export async function eventually(check: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await setTimeout(100);
    }
  }
}

export class Workbench {
  private constructor(
    private readonly server: ChildProcess,
    private readonly browser: Browser,
    readonly page: Page,
  ) {}

  static async start({ tools, vsix, home, folder, settings }: Setup): Promise<Workbench> {
    mkdirSync(join(home, "data/User"), { recursive: true });
    mkdirSync(join(home, "data/Machine"));
    for (const scope of ["User", "Machine"]) {
      writeFileSync(join(home, "data", scope, "settings.json"), JSON.stringify(settings));
    }
    const password = randomUUID();
    const PATH = [tools, process.env.PATH].join(delimiter);
    const env = { PATH, HOME: home, TMPDIR: home, PASSWORD: password, EXTENSIONS_GALLERY: "{}" };
    const program = join(tools, "code-server");
    const folders = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
    execFileSync(program, [...folders, "--install-extension", vsix], { env });
    const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy"];
    const server = spawn(program, [...folders, ...quiet, "--bind-addr", "127.0.0.1:0"], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    process.once("exit", () => {
      kill(server);
    });
    let browser: Browser | undefined;
    try {
      const args = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
      browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args });
      const page = await browser.newPage({ viewport: { width: 1560, height: 640 }, locale: "en-US" });
      page.setDefaultTimeout(PATIENCE_MS);
      const address = await addressOf(server.stdout);
      await page.request.post(`${address}login`, { form: { password }, maxRedirects: 0 });
      await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
      await page.locator(".explorer-folders-view").waitFor();
      return new Workbench(server, browser, page);
    } catch (error) {
      await stop(server, browser);
      throw error;
    }
  }

  async stop(): Promise<void> {
    await stop(this.server, this.browser);
  }

  async open(file: string): Promise<void> {
    await this.page.locator(".explorer-folders-view .monaco-list-row", { hasText: file }).dblclick();
    await this.editor(file).locator(".view-line").first().waitFor();
  }

  /** Runs a command by its title. */
  async run(title: string): Promise<void> {
    await this.ask(`>${title}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
  }

  /** Moves the cursor of a document; both numbers count from 1. */
  async goTo(file: string, line: number, column: number): Promise<void> {
    await this.page.locator(".tab", { hasText: file }).first().click();
    await this.ask(`:${String(line)}:${String(column)}`);
    await this.page.locator(".quick-input-list", { hasText: `line ${String(line)}` }).waitFor();
    await this.page.keyboard.press("Enter");
  }

  /** The editor on screen whose URI has this name. */
  editor(file: string): Locator {
    return this.page.locator(`.editor-instance > .monaco-editor[data-uri*="/${file}"]`).filter({ visible: true }).first();
  }

  /** The lines on screen, each with its number and what is drawn behind it. */
  async lines(file: string): Promise<{ number: number; text: string; colour?: string; isHighlighted: boolean }[]> {
    return this.editor(file).evaluate((editor) => {
      const at = (selector: string, top: string): Element[] => [...editor.querySelectorAll(`${selector}[style*="top:${top}"], ${selector}[style*="top: ${top}"]`)];
      const lines = [...editor.querySelectorAll<HTMLElement>(".lines-content > .view-lines > .view-line")].map((line) => {
        const behind = at(".view-overlays > div", line.style.top).flatMap((row) => [...row.querySelectorAll("[class*=TextEditorDecorationType]")]);
        const styles = behind.map((element) => getComputedStyle(element));
        return {
          number: Number(at(".margin-view-overlays > div", line.style.top)[0]?.textContent),
          text: line.textContent.replaceAll("\u00a0", " "),
          colour: styles.find((style) => style.borderLeftWidth === "0px")?.backgroundColor,
          isHighlighted: styles.some((style) => style.borderLeftWidth !== "0px"),
        };
      });
      return lines.sort((left, right) => left.number - right.number);
    });
  }

  async text(file: string): Promise<string> {
    return (await this.lines(file)).map((line) => line.text).join("\n");
  }

  async highlighted(file: string): Promise<string> {
    return (await this.lines(file)).flatMap((line) => (line.isHighlighted ? [line.text] : [])).join("\n");
  }

  /** The text that decorations add to an editor. */
  async notices(file: string): Promise<string> {
    const spans = this.editor(file).locator(".view-line span[class*=TextEditorDecorationType]");
    return spans.evaluateAll((all) => all.map((span) => getComputedStyle(span, "::before").content).join());
  }

  /** Shows the hover at the cursor, until it matches. */
  async expectHover(pattern: RegExp): Promise<void> {
    await this.pressUntilShown(["Control+K", "Control+I"], this.page.locator(".monaco-hover", { hasText: pattern }));
  }

  /** Lists the quick fixes at the cursor, until one has this title. VS Code drops a request that one of its own overtakes. */
  async expectQuickFix(title: string): Promise<void> {
    await this.pressUntilShown(["Control+."], this.page.locator(".action-widget", { hasText: title }));
  }

  private async pressUntilShown(keys: string[], widget: Locator): Promise<void> {
    await eventually(async () => {
      for (const key of ["Escape", ...keys]) {
        await this.page.keyboard.press(key);
      }
      await widget.waitFor({ timeout: 3000 });
    });
  }

  private async ask(text: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-widget input").fill(text);
  }
}

async function addressOf(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address !== undefined) {
      output.resume();
      return address;
    }
  }
  throw new Error("code-server ended before it listened");
}

/** The server leads a group of processes, which holds the extension's host and `pointee lsp`. */
function kill({ pid, exitCode, signalCode }: ChildProcess): boolean {
  return pid !== undefined && exitCode === null && signalCode === null && process.kill(-pid, "SIGKILL");
}

async function stop(server: ChildProcess, browser: Browser | undefined): Promise<void> {
  await browser?.close();
  if (kill(server)) {
    await once(server, "exit");
  }
}
