export type TextColour = "red" | "green" | "yellow" | "dim";

/** How wide the output is, and how to colour text for it. */
export interface Screen {
  readonly columns: number;
  paint(text: string, colour: TextColour): string;
}
