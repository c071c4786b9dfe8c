// SISAL 1.2. No decision needs more than two tokens, so SLL prediction is exact.
grammar Sisal;

options { caseInsensitive = true; }

unit        : exports (typeDefinition | global | forward | function)* EOF ;
exports     : 'define' names ;
names       : NAME (',' NAME)* ;

global      : 'global' header ;
forward     : 'forward' 'function' header ;
function    : 'function' header (typeDefinition | forward | function)* expressions 'end' 'function' ;
header      : NAME '(' (declaration (';' declaration)* ';'?)? 'returns' type (',' type)* ')' ;
declaration : names ':' type ;

typeDefinition : 'type' NAME '=' type ';'? ;
type
    : ('boolean' | 'character' | 'double_real' | 'integer' | 'null' | 'real')  # scalarType
    | ('array' | 'stream') '[' type ']'                                         # sequenceType
    | 'record' '[' declaration (';' declaration)* ';'? ']'                      # recordType
    | 'union' '[' tags (';' tags)* ';'? ']'                                     # unionType
    | NAME                                                                      # namedType
    ;
tags : names (':' type)? ;

expressions : expression (',' expression)* ;
expression
    : expression '[' expressions (':' values=expressions (';' update)* ';'?)? ']'  # subscript
    | expression '.' NAME                                                          # selection
    | expression 'replace' '[' replacement (';' replacement)* ';'? ']'             # replace
    | operator=('+' | '-') expression                                              # unary
    | expression operator=('*' | '/') expression                                   # binary
    | expression operator=('+' | '-') expression                                   # binary
    | expression operator='||' expression                                          # binary
    | expression operator=('<' | '<=' | '>' | '>=' | '=' | '~=') expression        # binary
    | operator='~' expression                                                      # unary
    | expression operator='&' expression                                           # binary
    | expression operator='|' expression                                           # binary
    | NAME (call='(' expressions? ')')?                                            # nameOrCall
    | 'old' NAME                                                                   # oldName
    | (WHOLE | SINGLE | DOUBLE | CHAR | STRING | 'true' | 'false' | 'nil')         # constant
    | 'error' '[' type ']'                                                         # errorValue
    | '(' expressions ')'                                                          # group
    | ('character' | 'double_real' | 'integer' | 'real') '(' expressions ')'       # conversion
    | 'array' NAME? '[' (lower=expression ':' expressions)? ']'                    # arrayBuild
    | 'stream' NAME? '[' expressions? ']'                                          # streamBuild
    | 'record' NAME? '[' field (';' field)* ';'? ']'                               # recordBuild
    | 'union' typeName=NAME '[' tag=NAME (':' expression)? ']'                     # unionBuild
    | 'is' tag=(NAME | 'error') '(' expression ')'                                 # is
    | 'let' definitions 'in' expressions 'end' 'let'                               # let
    | 'if' branch ('elseif' branch)* 'else' expressions 'end' 'if'                 # if
    | 'tagcase' (NAME ':=')? expression arm+ otherwise? 'end' 'tagcase'            # tagcase
    | 'for' (forall | iteration) 'returns' result+ 'end' 'for'                     # for
    ;

update      : indices=expressions ':' values=expressions ;
field       : NAME ':' expression ;
replacement : NAME ('.' NAME)* ':' expression ;
branch      : expression 'then' expressions ;
arm         : 'tag' names ':' expressions ;
otherwise   : 'otherwise' ':' expressions ;

definitions : definition (';' definition)* ';'? ;
definition  : names (':=' expressions | ':' type (',' declaration)* (':=' expressions)?) ;

forall      : generator (joints+=('dot' | 'cross') generator)* definitions? ;
generator   : NAME 'in' expressions ('at' names)? ;
iteration   : 'initial' first=definitions (before=test 'repeat' body=definitions | 'repeat' body=definitions after=test) ;
test        : ('while' | 'until') expression ;

result      : 'old'? (kind='value' 'of' reduction? | kind=('array' | 'stream') 'of') expression mask? ;
reduction   : direction=('left' | 'right' | 'tree')? operator=('sum' | 'product' | 'least' | 'greatest' | 'catenate') ;
mask        : ('when' | 'unless') expression ;

ARRAY : 'array' ;
AT : 'at' ;
CATENATE : 'catenate' ;
CROSS : 'cross' ;
DEFINE : 'define' ;
DOT : 'dot' ;
ELSE : 'else' ;
ELSEIF : 'elseif' ;
END : 'end' ;
ERROR : 'error' ;
FALSE : 'false' ;
FOR : 'for' ;
FORWARD : 'forward' ;
FUNCTION : 'function' ;
GLOBAL : 'global' ;
GREATEST : 'greatest' ;
IF : 'if' ;
IN : 'in' ;
INITIAL : 'initial' ;
IS : 'is' ;
LEAST : 'least' ;
LEFT : 'left' ;
LET : 'let' ;
NIL : 'nil' ;
OF : 'of' ;
OLD : 'old' ;
OTHERWISE : 'otherwise' ;
PRODUCT : 'product' ;
RECORD : 'record' ;
REPEAT : 'repeat' ;
REPLACE : 'replace' ;
RETURNS : 'returns' ;
RIGHT : 'right' ;
STREAM : 'stream' ;
SUM : 'sum' ;
TAG : 'tag' ;
TAGCASE : 'tagcase' ;
THEN : 'then' ;
TREE : 'tree' ;
TRUE : 'true' ;
TYPE : 'type' ;
UNION : 'union' ;
UNLESS : 'unless' ;
UNTIL : 'until' ;
VALUE : 'value' ;
WHEN : 'when' ;
WHILE : 'while' ;

BOOLEAN : 'boolean' ;
CHARACTER : 'character' ;
DOUBLE_REAL : 'double_real' ;
INTEGER : 'integer' ;
NULL : 'null' ;
REAL : 'real' ;

ASSIGN : ':=' ;
COLON : ':' ;
SEMICOLON : ';' ;
COMMA : ',' ;
PERIOD : '.' ;
OPEN : '(' ;
CLOSE : ')' ;
OPEN_SQUARE : '[' ;
CLOSE_SQUARE : ']' ;
PLUS : '+' ;
MINUS : '-' ;
TIMES : '*' ;
DIVIDE : '/' ;
JOIN : '||' ;
OR : '|' ;
AND : '&' ;
NOT : '~' ;
EQUAL : '=' ;
NOT_EQUAL : '~=' ;
LESS : '<' ;
LESS_EQUAL : '<=' ;
GREATER : '>' ;
GREATER_EQUAL : '>=' ;

NAME    : [a-z] [a-z0-9_]* ;
WHOLE   : DIGITS ;
SINGLE  : DIGITS (FRACTION ('e' EXPONENT)? | 'e' EXPONENT) ;
DOUBLE  : DIGITS FRACTION? 'd' EXPONENT ;
CHAR    : '\'' (ESCAPE | ~['\\\r\n])* '\'' ;
STRING  : '"' (ESCAPE | ~["\\\r\n])* '"' ;
COMMENT : '%' ~[\r\n]* -> channel(HIDDEN) ;
BLANK   : [ \t\r\n\f\u000B\uFEFF]+ -> skip ;

// No rule accepts these. They let the parser say what is wrong, and the lexer never fail.
UNCLOSED_CHAR   : '\'' (ESCAPE | ~['\\\r\n])* ;
UNCLOSED_STRING : '"' (ESCAPE | ~["\\\r\n])* ;
STRAY           : . ;

fragment DIGITS   : [0-9]+ ;
fragment FRACTION : '.' [0-9]* ;
fragment EXPONENT : [+-]? DIGITS ;
fragment ESCAPE   : '\\' ~[\r\n] ;
