// Asks the evaluator what the template's policies say about a request.
import { all } from "../../local/template.ts";
import { runSimulation } from "./tools.mjs";

const ACCOUNT = "111122223333";

// What S3 asks of the caller for each operation.
const ACTIONS = {
  ListObjectsV2: "s3:ListBucket",
  HeadObject: "s3:GetObject",
  GetObject: "s3:GetObject",
  PutObject: "s3:PutObject",
  CopyObject: "s3:PutObject",
  DeleteObject: "s3:DeleteObject",
  CreateMultipartUpload: "s3:PutObject",
  UploadPart: "s3:PutObject",
  CompleteMultipartUpload: "s3:PutObject",
  AbortMultipartUpload: "s3:AbortMultipartUpload",
};

/** The pairs of an action and a resource that a recorded request needs. */
export function rightsFor({ operation, bucket, key, headers = {} }) {
  if (!ACTIONS[operation]) throw new Error(`the request "${operation}" is new: add it here and to recorder.mjs`);
  const resource = `arn:aws:s3:::${key ? `${bucket}/${key}` : bucket}`;
  // A write on the condition of an ETag also needs the right to read, and so does a copy, which is onto its own key.
  const reads = headers["if-match"] || operation === "CopyObject";
  const actions = new Set([ACTIONS[operation], ...(reads ? ["s3:GetObject"] : [])]);
  return [...actions].map((action) => [action, resource]);
}

/** Gives the references that are still spelled out, such as `<Queue.Arn>`, the form of an ARN. */
function withArns(value, resources) {
  const arnOf = (_reference, id) => {
    const service = resources
      .find((resource) => resource.id === id)
      ?.Type.split("::")[1]
      .toLowerCase();
    return service === "iam" ? `arn:aws:iam::${ACCOUNT}:role/${id}` : `arn:aws:${service}:us-east-1:${ACCOUNT}:${id}`;
  };
  return JSON.parse(JSON.stringify(value).replace(/<(\w+)(\.Arn)?>/g, arnOf));
}

/** "Allowed", "ImplicitlyDenied" or "ExplicitlyDenied", by the role's policies and the bucket's. */
export async function decide(resources, functionId, action, resource) {
  const { Role } = resources.find(({ id }) => id === functionId);
  const policies = all(resources, "IAM::Policy").filter(({ Roles }) => Roles.includes(Role.replace(".Arn>", ">")));
  const [bucket] = resource.split(":").at(5).split("/");
  const bucketPolicy = all(resources, "S3::BucketPolicy").find(({ Bucket }) => Bucket === bucket);
  const response = await runSimulation(
    {
      request: {
        principal: withArns(Role, resources),
        action,
        resource: { resource, accountId: ACCOUNT },
        // On AWS the SDK uses TLS.
        contextVariables: { "aws:SecureTransport": "true" },
      },
      identityPolicies: policies.map(({ id, PolicyDocument }) => ({
        name: id,
        policy: withArns(PolicyDocument, resources),
      })),
      resourcePolicy: bucketPolicy && withArns(bucketPolicy.PolicyDocument, resources),
      serviceControlPolicies: [],
      resourceControlPolicies: [],
    },
    {},
  );
  if (response.resultType === "error") throw new Error(JSON.stringify(response.errors));
  return response.overallResult;
}
