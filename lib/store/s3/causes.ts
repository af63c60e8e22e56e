// Why a request probably failed, and the way out, where the SDK's own error does not say.
import { paysForRequests, usesProxy } from "./client.ts";

export interface SdkError extends NodeJS.ErrnoException {
  /** Where a connection was refused. With several addresses for a name, `errors` has one for each. */
  address?: string;
  errors?: SdkError[];
  $metadata?: { httpStatusCode?: number; attempts?: number };
  $response?: { headers?: Record<string, string> };
}

export const WRONG_ENDPOINT =
  "the endpoint must be the server's S3 port, not its console, with http:// or https:// and without the bucket's name";

export function likelyCause(error: SdkError, bucket: string): string | undefined {
  if (error.name === "CredentialsProviderError") return credentialsCause(error);
  if (error.name === "NotAListing" || error.code === "ERR_INVALID_URL" || /endpoint.*valid URI/.test(error.message))
    return WRONG_ENDPOINT;
  const status = error.$metadata?.httpStatusCode;
  if (bucket.endsWith("--x-s3")) return "directory buckets are not supported; use a general purpose bucket";
  if (status === 501 && /md5/i.test(error.message)) {
    return "a directory bucket takes no Content-MD5, which every write carries; use a general purpose bucket";
  }
  return status ? replyCause(error, status) : connectionCause(error);
}

function credentialsCause({ message }: SdkError): string | undefined {
  if (/multi-factor/.test(message)) {
    return 'let the AWS CLI ask for the MFA code: eval "$(aws configure export-credentials --format env)"; unset AWS_PROFILE';
  }
  if (!/from any providers/.test(message)) return undefined;
  const profile = process.env.AWS_PROFILE;
  if (!profile) return 'run "aws configure", or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY';
  return `AWS_PROFILE names the profile "${profile}", which has no credentials`;
}

function connectionCause({ code = "", name, address, errors }: SdkError): string | undefined {
  if (/SELF_SIGNED_CERT|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/.test(code)) {
    return "the certificate is not trusted; set NODE_EXTRA_CA_CERTS to your CA bundle, since AWS_CA_BUNDLE is not read";
  }
  const proxy = ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"].find((variable) => process.env[variable]);
  if (!proxy || !(code || name === "TimeoutError")) return undefined;
  if (usesProxy()) return `check the proxy in ${proxy}, and NO_PROXY`;
  // A proxy is no way to a server on this machine.
  if (/^(127\.|::1$)/.test(address ?? errors?.[0]?.address ?? "")) return undefined;
  return `the proxy in ${proxy} was not used; to use it, set NODE_USE_ENV_PROXY=1, on Node 24.5 or later`;
}

function replyCause(error: SdkError, status: number): string | undefined {
  if (/^(ExpiredToken|TokenRefreshRequired)$/.test(error.name)) return "the credentials have expired; renew them";
  if (error.name === "InvalidToken") return "the session token is wrong, or not valid in this region";
  if (status === 403) {
    // S3 gives no sign that a bucket is Requester Pays.
    const mayBeUnpaid = !paysForRequests() && !/^(InvalidAccessKeyId|Signature)/.test(error.name);
    const orPay = mayBeUnpaid ? ", or for a Requester Pays bucket set AWS_REQUEST_PAYER=requester" : "";
    return `access is denied; check the credentials and their rights${orPay}`;
  }
  if (status === 501) return "fire-escape needs a server with conditional writes, which Backblaze B2 lacks";

  // S3 redirects between most regions, but answers 400 for one that an account has to opt in to.
  const region = error.$response?.headers?.["x-amz-bucket-region"];
  const isWrongRegion = /^(Unknown|IllegalLocationConstraint|AuthorizationHeaderMalformed)/.test(error.name);
  if (status !== 400 || !isWrongRegion) return undefined;
  if (region) return `the bucket is in the region ${region}; set AWS_REGION to it`;
  return "the bucket may be in another region, such as an opt-in one; set AWS_REGION to the bucket's";
}
