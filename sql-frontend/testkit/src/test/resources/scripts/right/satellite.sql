-- A Data Vault satellite: no end column, a hash key, and the time of the load.
-- Says: type 2 from load_dts with no end column, in load time
CREATE TABLE stage_guest (guest_no STRING NOT NULL, name STRING, born DATE, origin STRING);
CREATE TABLE sat_guest (guest_hk BINARY(16), load_dts TIMESTAMP_NTZ, diff NUMBER, name STRING, born DATE, record_source STRING);
INSERT INTO sat_guest
SELECT MD5_BINARY(guest_no), SYSDATE(), HASH(name, born), name, born, 'hotel'
FROM stage_guest s
WHERE NOT EXISTS (
  SELECT 1 FROM (SELECT * FROM sat_guest QUALIFY ROW_NUMBER() OVER (PARTITION BY guest_hk ORDER BY load_dts DESC) = 1) l
  WHERE l.guest_hk = MD5_BINARY(s.guest_no) AND l.diff = HASH(s.name, s.born));
TRUNCATE TABLE stage_guest;
