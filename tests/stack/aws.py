"""One call to the emulator: aws.py ENDPOINT SERVICE OPERATION JSON. Prints the answer as JSON."""

import json
import sys

import boto3

endpoint, service, operation, parameters = sys.argv[1:]
session = boto3.Session(aws_access_key_id="test", aws_secret_access_key="test", region_name="us-east-1")
client = session.client(service, endpoint_url=endpoint)
answer = getattr(client, operation)(**json.loads(parameters))
json.dump(answer, sys.stdout, default=lambda value: value.read().decode() if hasattr(value, "read") else str(value))
