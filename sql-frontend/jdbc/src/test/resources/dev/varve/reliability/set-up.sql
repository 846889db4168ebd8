-- One of each kind of object, with a past and with unread changes.
create table item (id int primary key rely, title varchar(20) default 'idle', price number(8,2) check (price > 0), since date, info variant) change_tracking = true;
create table kind (id int, item int, title string, at timestamp_ltz, weight float);
create table dim (id int, title string, valid_from date, valid_to date, period for validity (valid_from, valid_to), primary key (id, validity without overlaps));
create sequence ids start 10 increment 5;
insert into item select 1, 'iris', 1234.5, '2025-04-01', parse_json('{"list": [1, 2], "i": "İ"}');
insert into item (id, price, since) values (2, 7, '2025-05-01');
insert into kind values (1, 1, 'ışık', '2025-03-30 01:30:00 +0100', 0.5), (2, 9, null, null, -1e10);
insert into dim values (1, 'first', '2025-01-01', '2025-03-01'), (1, 'second', '2025-03-01', null);
create view listing as select i.id, i.title, k.weight from item i join kind k on k.item = i.id;
create stream item_news on table item;
create stream listing_news on view listing;
create dynamic table totals target_lag = '1 minute' warehouse = w as select title, sum(price) as total from item group by title;
create dynamic table trail (id int, action string) target_lag = downstream warehouse = w refresh using (insert into self select id, metadata$action from item changes());
create task tick schedule = '10 minutes' when system$stream_has_data('item_news') as insert into kind (id) select id from item_news;
create task tidy after tick as delete from kind where id is null;
create snapshot past with (unique_key = ('id'), strategy = 'check', check_cols = ('title')) as select id, title from item;
run snapshot past;
alter clock advance '5 minutes';
set mark = current_timestamp();
update item set price = price + 1, title = 'lily' where id = 1;
set (query, name) = (last_query_id(), 'item');
create procedure counted(title string) returns float language javascript as
  'return snowflake.execute({sqlText: "select * from item where title = ?", binds: [TITLE ?? null]}).getRowCount()';
create function marked(title string, mark string default '!') returns string as 'title || mark';
create function kinds_of(wanted int) returns table (weight float) as 'select weight from kind where item = wanted';
create function halved(x float) returns float language javascript strict as 'return X / 2';
