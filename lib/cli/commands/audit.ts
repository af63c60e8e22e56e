export async function audit(): Promise<number> {
  throw new Error("not built yet");
}
