/**
 * The nodes that Varve adds to Calcite's syntax tree. Parsed trees are cached and shared, so nobody
 * changes one; one node may stand at several places of a tree. These are all the shapes that occur.
 *
 * <h2>Queries</h2>
 *
 * <ul>
 *   <li>{@code SqlSelect}, with DISTINCT, items, FROM, WHERE, GROUP BY, HAVING and QUALIFY; never
 *       with hints, named windows, an order or a limit. Any clause may occur without FROM. An item
 *       is a column, a {@link Star} or {@code AS(expression, name)}; without an alias, the name is
 *       the text in upper case.
 *   <li>GROUP BY holds expressions, {@code GROUPING_SETS}, {@code ROLLUP} and {@code CUBE} calls
 *       (several keys as one element are a {@code ROW}, none an empty {@code SqlNodeList}), or a
 *       lone {@link AllItems}.
 *   <li>{@code SqlOrderBy} around any query, for ORDER BY, TOP, LIMIT, OFFSET and FETCH. A count is
 *       an integer literal, a {@link Variable} or a {@code SqlDynamicParam}. An order key is an
 *       expression or a lone {@link AllItems}, perhaps in {@code DESC}, perhaps in {@code
 *       NULLS_FIRST} or {@code NULLS_LAST}.
 *   <li>{@code SqlWith} with {@code SqlWithItem}s. RECURSIVE is recorded as written, though
 *       Snowflake does not need it. The ORDER BY of the body is inside the {@code SqlWith}.
 *   <li>{@code UNION}, {@code UNION ALL}, {@code EXCEPT} (also for MINUS) and {@code INTERSECT},
 *       and {@link UnionByName}, with two operands; {@code VALUES} of {@code ROW}s, all equally
 *       wide. In INSERT a value may be a {@code DEFAULT} call.
 * </ul>
 *
 * <h2>FROM</h2>
 *
 * <ul>
 *   <li>{@link TableReference}, {@link TableFunction}, {@link Pivot}, {@link Unpivot}, a query, or
 *       {@code LATERAL(query)}; each perhaps in {@code AS(item, name, column...)}, and that perhaps
 *       in a {@link TableSample}.
 *   <li>{@code SqlJoin}: COMMA or CROSS with no condition; INNER, LEFT, RIGHT or FULL, either
 *       natural or with ON or USING. A missing condition arrives as {@code ON TRUE}.
 *   <li>{@code SqlAsofJoin}, always LEFT_ASOF, with ON (likewise perhaps TRUE) or USING.
 * </ul>
 *
 * <h2>Expressions</h2>
 *
 * <ul>
 *   <li>{@code SqlIdentifier}, also for {@code $1} and {@code s.NEXTVAL}; {@link Variable}; {@link
 *       IndirectColumn}; {@code SqlDynamicParam}, counted from 0.
 *   <li>{@code SqlLiteral}: NULL, a boolean, decoded text, or a signed number, which is exact
 *       unless it needs more than 38 digits. {@code X'..'} is {@code TO_BINARY('..', 'HEX')}.
 *   <li>{@link FunctionCall} for every function, and for these, by name: {@code + - * / % ||},
 *       NEGATE, LIKE, ILIKE, RLIKE (text, pattern [, escape]), GET (each step of a path),
 *       ARRAY_CONSTRUCT, OBJECT_CONSTRUCT, DATE_PART (for EXTRACT, with the part as text), POSITION
 *       (needle, text), and CURRENT_TIMESTAMP and its kin without parentheses.
 *   <li>{@link TypeCast} and {@link IntervalLiteral}.
 *   <li>{@code OVER(FunctionCall, SqlWindow)}; the window has no name and no exclusion.
 *   <li>{@code SqlCase}, simple or searched, and always with an ELSE.
 *   <li>Calcite's own calls: {@code AND} and {@code OR} (two operands), {@code NOT}, the six
 *       comparisons, {@code IS [NOT] NULL}, {@code IS [NOT] DISTINCT FROM}, {@code [NOT] BETWEEN},
 *       {@code [NOT] IN} with a {@code SqlNodeList} or a query, {@code SOME} and {@code ALL}
 *       comparisons with a query, {@code EXISTS}, and {@code ROW} for {@code (a, b)}.
 *   <li>A query, standing directly where a scalar subquery is meant.
 * </ul>
 */
@NullMarked
package dev.varve.sql.internal.syntax.query;

import org.jspecify.annotations.NullMarked;
