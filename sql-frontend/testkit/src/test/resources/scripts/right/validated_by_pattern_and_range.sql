-- Only rows that pass four tests are loaded, and an invalid phone number is blanked.
-- Says: code is only
-- Says: phone comes from phone
CREATE TABLE entries (code STRING NOT NULL, mail STRING NOT NULL, zip STRING NOT NULL, age INT NOT NULL, phone STRING);
CREATE TABLE runners LIKE entries;

MERGE INTO runners r USING (
  SELECT code, mail, zip, age, IFF(phone RLIKE '[0-9]{10}', phone, NULL) AS phone FROM entries
  WHERE code LIKE 'RUN%' AND REGEXP_LIKE(mail, '[^@]+@[^@]+') AND LENGTH(zip) = 5 AND age BETWEEN 18 AND 99
) e ON e.code = r.code
WHEN MATCHED THEN UPDATE ALL BY NAME
WHEN NOT MATCHED THEN INSERT ALL BY NAME;
