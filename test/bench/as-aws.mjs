// For `node --import`: a client with no endpoint setting takes the server on AS_AWS_PORT of this machine for AWS.
// Every HTTPS connection becomes a plain one to that port, so no name is looked up and nothing leaves the machine.
import { Agent } from "node:https";
import { connect } from "node:net";

Agent.prototype.createConnection = () => connect({ host: "127.0.0.1", port: process.env.AS_AWS_PORT, noDelay: true });
