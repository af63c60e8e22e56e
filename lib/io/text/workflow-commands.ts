// The runner of GitHub Actions reads commands from a step's output, where a file's name or content could pose as one.
import { printable } from "./quoting.ts";

export const isInGitHubActions = (): boolean => process.env.GITHUB_ACTIONS === "true";

/** Escapes `::` at the start of a line, and `##[` anywhere. The escapes are JSON's, so JSON keeps its meaning. */
export function withoutWorkflowCommands(text: string): string {
  if (!isInGitHubActions()) return text;
  return text.replaceAll("##[", "##\\u005b").replace(/:(?<=^[\p{Z}\p{Cc}\p{Cf}]*:)(?=:)/gmu, "\\u003a");
}

/** The command that shows `message` at a place in a file. */
export function errorCommand(place: Record<string, string | number | undefined>, message: string): string {
  const properties = Object.entries(place)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  const data = withoutWorkflowCommands(message).replace(/[%\r\n]/g, encodeURIComponent);
  return printable(`::error ${properties.join(",")}::${data}`);
}
