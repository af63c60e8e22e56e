import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A file of events/, as it would be for this bucket. */
export const sampleEvent = (name, bucket) =>
  JSON.parse(
    readFileSync(join(import.meta.dirname, "../../events", `${name}.json`), "utf8").replaceAll(
      "example-bucket",
      bucket,
    ),
  );

export const formEncoded = (key) => encodeURIComponent(key).replaceAll("%20", "+").replaceAll("%2F", "/");

// These keep the samples' sizes and ETags, which fit no object, since a handler must not trust them.

export function objectCreated(bucket, key) {
  const event = sampleEvent("object-created", bucket);
  event.detail.object.key = key;
  return event;
}

export function notification(bucket, keys) {
  const [record] = sampleEvent("s3-notification", bucket).Records;
  const about = (key) => ({ ...record.s3, object: { ...record.s3.object, key: formEncoded(key) } });
  return { Records: keys.map((key) => ({ ...record, s3: about(key) })) };
}

export function batch(bucket, keys) {
  const event = sampleEvent("sweep-batch", bucket);
  return { ...event, Items: keys.map((Key) => ({ ...event.Items[1], Key })) };
}

export const snsMessage = (event) => ({ Type: "Notification", Subject: "Amazon S3", Message: JSON.stringify(event) });

export const viaSns = (...events) => ({
  Records: events.map((event) => ({ EventSource: "aws:sns", Sns: snsMessage(event) })),
});

export const viaSqs = (...events) => ({
  Records: events.map((event, index) => ({
    eventSource: "aws:sqs",
    messageId: `${index}`,
    body: JSON.stringify(event),
  })),
});
