CREATE TABLE plans (id INT, plan STRING, price NUMBER(6, 2) DEFAULT 9.5, valid_from DATE, valid_to DATE);
