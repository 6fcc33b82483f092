"""The PDF: a book of a collection, or a booklet of days. All of it but the logo is vector."""
