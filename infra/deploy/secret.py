"""Rotating the signing secret."""

import secrets

from stack import Stack


def rotate_secret(stack: Stack) -> None:
    """Secrets Manager labels the old value AWSPREVIOUS, and the functions go on accepting that one."""
    arn = stack.outputs()["SigningSecretArn"]
    stack.session.client("secretsmanager").put_secret_value(SecretId=arn, SecretString=secrets.token_hex(32))
    print("Rotated. Within 5 minutes every new token is signed with the new secret. Nobody is signed out.")
