import type { S3Event, S3EventRecord, S3ObjectCreatedNotificationEvent, SNSEvent, SQSEvent } from "aws-lambda";
import { formDecoded } from "../../lib/store/s3/quirks.ts";

export type UploadEvent = S3ObjectCreatedNotificationEvent | S3Event | SQSEvent | SNSEvent | { Event: "s3:TestEvent" };

export interface Upload {
  bucket: string;
  /** What the event's key may stand for, likeliest first. */
  keys: string[];
}

/** The fields by which an event, a record of one, or a message is known. */
interface Envelope {
  Event?: string;
  Records?: Envelope[];
  detail?: S3ObjectCreatedNotificationEvent["detail"];
  s3?: S3EventRecord["s3"];
  /** A message from SQS. */
  body?: string;
  /** A message from SNS to a function. To a queue, SNS sends what this field would hold. */
  Sns?: Envelope;
  Message?: string;
}

const EXPECTED =
  "expected an EventBridge Object Created event, an S3 notification or s3:TestEvent, directly or through SQS or SNS";

/** An event only names keys. Its ETags, sizes and order may all be out of date. */
export function uploadsIn(event: UploadEvent): Upload[] {
  const uploads = unwrap(event as Envelope);
  return [...new Map(uploads.map((upload) => [JSON.stringify(upload), upload])).values()];
}

function unwrap(envelope: Envelope | null): Upload[] {
  const { Event, Records, detail, s3, body, Sns, Message } = envelope ?? {};
  if (Event === "s3:TestEvent") return [];
  if (Array.isArray(Records)) return Records.flatMap(unwrap);
  if (detail?.object?.key !== undefined) return [fromEventBridge(detail)];
  if (s3?.object?.key !== undefined) return [fromNotification(s3)];
  if (Sns) return unwrap(Sns);
  return unwrap(fromMessage(body ?? Message));
}

/** EventBridge is seen to send keys as they are, but AWS does not promise it. */
function fromEventBridge({ bucket, object }: S3ObjectCreatedNotificationEvent["detail"]): Upload {
  return { bucket: bucket.name, keys: [...new Set([object.key, formDecoded(object.key)])] };
}

function fromNotification({ bucket, object }: S3EventRecord["s3"]): Upload {
  return { bucket: bucket.name, keys: [formDecoded(object.key)] };
}

function fromMessage(text = ""): Envelope | null {
  try {
    return JSON.parse(text);
  } catch {
    throw new TypeError(EXPECTED);
  }
}
