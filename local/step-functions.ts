// Emulates Step Functions: executes a definition, and does what its states ask of other services.
import { randomUUID } from "node:crypto";
import type { S3Client } from "@aws-sdk/client-s3";
import { type ItemBatcher, runMap } from "./distributed-map.ts";
import { type Definition, execute, type Perform } from "./execute.ts";

export interface Services {
  s3: S3Client;
  invoke(arn: string, event: unknown): Promise<unknown>;
  publish(subject: string): void;
}

/** Returns the execution's output. */
export function startExecution(definition: Definition, input: unknown, services: Services): Promise<unknown> {
  const executeChild = (child: Definition, batch: unknown) => startExecution(child, batch, services);
  const perform: Perform = async (name, args, state) => {
    const { Type, Resource } = state;
    if (Type === "Map") return runMap(state, args as ItemBatcher, services.s3, executeChild);
    if (Resource === "arn:aws:states:::lambda:invoke") {
      const { FunctionName, Payload } = args as { FunctionName: string; Payload: unknown };
      return { Payload: await services.invoke(FunctionName, Payload), StatusCode: 200 };
    }
    if (Resource === "arn:aws:states:::sns:publish") {
      services.publish((args as { Subject: string }).Subject);
      return { MessageId: randomUUID() };
    }
    throw new Error(`the state "${name}" calls ${Resource}, which is not supported offline`);
  };
  const Execution = { Name: randomUUID(), StartTime: new Date().toISOString(), Input: input };
  return execute(definition, input, perform, { Execution });
}
