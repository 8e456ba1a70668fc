// Read-only documents with the SPIR-V of a module or a function. They follow edits and settings.

import * as vscode from "vscode";
import { type LanguageClient, RequestType } from "vscode-languageclient/node";

const SCHEME = "pointee-spirv";
/** The pause in typing after which a view is made again. */
const DELAY_MS = 200;

const spirvRequest = new RequestType<{ textDocument: { uri: string }; function?: string }, string, void>("pointee/spirv");

/** What a view shows. It is kept as JSON in the query of the view's URI. */
export interface Subject {
  uri: string;
  /** With its `@`; absent for the whole module. */
  function?: string;
}

export class SpirvView implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private readonly registrations: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  readonly onDidChange = this.changes.event;

  constructor(private readonly client: () => LanguageClient | undefined) {
    this.registrations = vscode.Disposable.from(
      this.changes,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (views().some((view) => subjectOf(view).uri === document.uri.toString())) {
          this.refresh();
        }
      }),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration("pointee")) {
          this.refresh();
        }
      }),
    );
  }

  async show(subject: Subject): Promise<void> {
    const title = subject.function ?? vscode.Uri.parse(subject.uri).path.split("/").at(-1) ?? "module";
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `${title}.spvasm`, query: JSON.stringify(subject) });
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }

  refresh(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      for (const view of views()) {
        this.changes.fire(view);
      }
    }, DELAY_MS);
  }

  async provideTextDocumentContent(view: vscode.Uri, token: vscode.CancellationToken): Promise<string> {
    const client = this.client();
    if (!client?.isRunning()) {
      return "; pointee is not running.\n";
    }
    const subject = subjectOf(view);
    // After a reload, a view can come back before its source, and the server knows only open documents.
    await vscode.workspace.openTextDocument(vscode.Uri.parse(subject.uri));
    return client.sendRequest(spirvRequest, { textDocument: { uri: subject.uri }, function: subject.function }, token);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.registrations.dispose();
  }
}

function views(): vscode.Uri[] {
  return vscode.workspace.textDocuments.map((document) => document.uri).filter((uri) => uri.scheme === SCHEME);
}

function subjectOf(view: vscode.Uri): Subject {
  return JSON.parse(view.query) as Subject;
}
