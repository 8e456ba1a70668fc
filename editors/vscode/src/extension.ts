// Starts `pointee lsp`, and sends its command for showing SPIR-V to a view beside the source.

import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";

import { SpirvView } from "./spirvView";

const LANGUAGE = "llvm";
const SHOW_SPIRV = "pointee.showSpirv";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const view = new SpirvView(() => client);
  context.subscriptions.push(
    view,
    vscode.commands.registerCommand("pointee.restart", () => restart(view)),
    vscode.commands.registerCommand("pointee.openSpirv", async () => {
      const document = vscode.window.activeTextEditor?.document;
      if (document?.languageId === LANGUAGE) {
        await view.show({ uri: document.uri.toString() });
      }
    }),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("pointee.path")) {
        await restart(view);
      } else if (event.affectsConfiguration("pointee") && client?.isRunning()) {
        await client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
      }
    }),
  );
  await restart(view);
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) {
    await stopping.dispose();
  }
}

async function restart(view: SpirvView): Promise<void> {
  await deactivate();
  const command = vscode.workspace.getConfiguration("pointee").get("path", "pointee");
  client = new LanguageClient("pointee", "pointee", { command, args: ["lsp"] }, clientOptions(view));
  try {
    await client.start();
    view.refresh();
  } catch {
    void vscode.window.showErrorMessage("Cannot start the pointee program. Install it, or set pointee.path.");
  }
}

function clientOptions(view: SpirvView): LanguageClientOptions {
  return {
    documentSelector: [{ language: LANGUAGE }],
    middleware: {
      async executeCommand(command, args, next) {
        if (command !== SHOW_SPIRV) {
          return (await next(command, args)) as unknown;
        }
        const [uri, name] = args as [string, string?];
        return view.show({ uri, function: name });
      },
    },
  };
}
