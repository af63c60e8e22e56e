import jsonata from "jsonata";

const MAX_STATE_BYTES = 256 * 1024;

export const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value));

/**
 * Executes the part of the States Language that the construct uses, with the real JSONata. `perform(name, arguments)`
 * does the work of a Task or Map state. As in Step Functions, an expression without a value and an oversized state
 * are errors.
 */
export async function execute({ StartAt, States }, input, perform, context = {}) {
  for (let name = StartAt; name; ) {
    [name, input] = await step(States[name], { input, context }, (args) => perform(name, withinLimit(args)));
    withinLimit(input);
  }
  return input;
}

async function step(state, states, perform) {
  if (state.Type === "Succeed") return [undefined, states.input];
  if (state.Type === "Choice") {
    for (const { Condition, Next } of state.Choices) {
      const holds = await evaluate(Condition, states);
      if (typeof holds !== "boolean") throw new Error(`${Condition} is not a boolean`);
      if (holds) return [Next, states.input];
    }
    return [state.Default, states.input];
  }

  const args = await evaluate(state.Arguments ?? {}, states);
  let result: unknown;
  try {
    result = await perform(args);
  } catch (error) {
    const catcher = state.Catch?.find(({ ErrorEquals }) => ErrorEquals.includes("States.ALL"));
    if (!catcher) throw error;
    const errorOutput = { Error: error.name, Cause: error.message };
    return [catcher.Next, await evaluate(catcher.Output, { ...states, errorOutput })];
  }
  result = withinLimit(result);
  return [state.Next, state.Output ? await evaluate(state.Output, { ...states, result }) : result];
}

async function evaluate(template, states) {
  if (typeof template === "object") {
    const fields = Object.entries(template).map(async ([name, value]) => [name, await evaluate(value, states)]);
    return Object.fromEntries(await Promise.all(fields));
  }
  const [, expression] = /^\{%(.*)%\}$/s.exec(template) ?? [];
  if (!expression) return template;
  const value = await jsonata(expression).evaluate(undefined, { states });
  if (value === undefined) throw new Error(`${template} has no value`);
  return JSON.parse(JSON.stringify(value));
}

function withinLimit(value) {
  if (bytesOf(value) > MAX_STATE_BYTES) throw new Error(`a state of ${bytesOf(value)} bytes`);
  return JSON.parse(JSON.stringify(value));
}
