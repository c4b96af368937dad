/** Does to stored refs what `maskRef` does to new ones. */
export const maskRefs = {
  backfill: /* sql */ `
  with page as (
    select id, kind, ref from items where id > coalesce($1::text::uuid, '00000000-0000-0000-0000-000000000000')
    order by id limit 5000
  ), masked as (
    update items set ref = regexp_replace(ref,
      '((?:^|:|https?)//)(?:[^/?#@:[]*:(?![0-9]+[/?#])[^@]{0,255}|[^/?#]*)@(?:[^/?#]*@)?', '\\1***@', 'gi')
    where id = any(array(
      select id from items where id = any(array(
        select id from page where kind = 'thumbnail' and ref like '%@%' and ref ~* '^(https?:|s?ftps?:)?//'))
      order by id for no key update))
  )
  select id::text as cursor from page order by id desc limit 1`,
};
