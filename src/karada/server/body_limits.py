"""How large a request may be."""

from karada.sheets.files import MOST_BYTES

USUAL_BODY = 256 * 1024
UPLOAD_BODY = MOST_BYTES + USUAL_BODY
JSON_UPLOAD_BODY = MOST_BYTES * 4 // 3 + USUAL_BODY  # base64 makes a file a third larger
