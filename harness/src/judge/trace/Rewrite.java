// usage: Rewrite SOURCE TRACER LAST_LINE
// Compiles a solution whose statements, comparisons and arithmetic report to the tracer, and lists those sites. Every
// line keeps its number. What follows LAST_LINE is the driver of a function, and stays as it is.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.tools.*;

public class Rewrite extends TreePathScanner<Void, Void> {
    static final String TRACER = "harnesstracer.Tracer.";
    static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    /** Hashes and random numbers wrap on purpose. They show by their names, or by a factor such as 31 or `BASE`. */
    static final Pattern HASH_NAME = Pattern.compile("(?i)(?!.*(map|set|table))(.*hash.*|seed|rng|rand.*|xorshift.*)");
    static final Pattern HASH_FACTOR = Pattern.compile("(?i)\\d+[13579]L?|(base|prime|radix|p)\\d?");
    static final Map<String, String> OPERATORS = Map.of("PLUS", "+", "MINUS", "-", "MULTIPLY", "*", "EQUAL_TO", "==",
            "NOT_EQUAL_TO", "!=", "LESS_THAN", "<", "LESS_THAN_EQUAL", "<=", "GREATER_THAN", ">", "GREATER_THAN_EQUAL", ">=");

    static class Edit {
        int start, end;
        String text;
    }

    final List<Edit> edits = new ArrayList<>();
    final List<String> sites = new ArrayList<>();
    final Set<String> hashes = new HashSet<>();
    CompilationUnitTree unit;
    Trees trees;
    String text, file;
    MethodTree method;
    int lastLine;

    public static void main(String[] arguments) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        List<String> options = List.of("-proc:none", "-nowarn", "-d", ".", "-XDstringConcat=inline");
        Path source = Path.of(arguments[0]), tracer = Path.of("harnesstracer", "Tracer.java");
        JavacTask task = (JavacTask) compiler.getTask(null, files, null, options, null, files.getJavaFileObjects(arguments[0]));
        Rewrite rewrite = new Rewrite();
        rewrite.unit = task.parse().iterator().next();
        task.analyze();
        rewrite.trees = Trees.instance(task);
        rewrite.file = arguments[0];
        rewrite.text = Files.readString(source);
        rewrite.lastLine = Integer.parseInt(arguments[2]);
        Files.writeString(source, rewrite.rewritten());
        Files.write(Path.of("sites.txt"), rewrite.sites);
        Files.createDirectories(tracer.getParent());
        Files.writeString(tracer, Files.readString(Path.of(arguments[1])).replace("{sites}", String.valueOf(rewrite.sites.size())));
        files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        System.exit(compiler.getTask(null, files, null, options, null, files.getJavaFileObjects(arguments[0], tracer.toString())).call() ? 0 : 1);
    }

    String rewritten() {
        // The first pass learns which variables hold hashes.
        for (int pass = 0; pass < 2; pass++) {
            edits.clear();
            sites.clear();
            scan(new TreePath(unit), null);
        }
        edits.sort(Comparator.comparingInt(edit -> edit.start));
        StringBuilder result = new StringBuilder();
        int at = 0;
        for (Edit edit : edits) {
            result.append(text, at, edit.start).append(edit.text).append(text.substring(edit.start, edit.end).replaceAll("[^\n]", ""));
            at = edit.end;
        }
        return result.append(text.substring(at)).toString();
    }

    @Override
    public Void scan(Tree tree, Void nothing) {
        if (tree == null || start(tree) >= 0 && line(tree) > lastLine) return null;
        Tree parent = getCurrentPath().getLeaf();
        boolean isInList = parent instanceof BlockTree || parent instanceof CaseTree && ((CaseTree) parent).getStatements() != null;
        boolean isCounted = tree instanceof StatementTree && !(tree instanceof BlockTree) && end(tree) >= 0
                && (isInList || isBody(tree, parent)) && !text.substring(start(tree), end(tree)).matches("(?s)(super|this)\\s*\\(.*");
        if (isCounted) insert(start(tree), (isInList ? "" : "{") + TRACER + "at(" + site(tree) + ");");
        MethodTree outer = method;
        if (tree instanceof MethodTree) method = (MethodTree) tree;
        super.scan(tree, nothing);
        method = outer;
        if (isCounted && !isInList) insert(end(tree), "}");
        return null;
    }

    static boolean isBody(Tree tree, Tree parent) {
        return parent instanceof ForLoopTree ? ((ForLoopTree) parent).getStatement() == tree
                : parent instanceof EnhancedForLoopTree ? ((EnhancedForLoopTree) parent).getStatement() == tree
                : parent instanceof IfTree || parent instanceof WhileLoopTree || parent instanceof DoWhileLoopTree;
    }

    @Override
    public Void visitBinary(BinaryTree tree, Void nothing) {
        ExpressionTree left = tree.getLeftOperand(), right = tree.getRightOperand();
        String operator = OPERATORS.get(tree.getKind().name());
        // Two boxed numbers may be compared as objects.
        boolean isOfIntegers = isInteger(left) && isInteger(right) && (kind(left).isPrimitive() || kind(right).isPrimitive() || !"!==".contains(String.valueOf(operator)));
        if (operator == null || !isOfIntegers || isConstant(tree)) return super.visitBinary(tree, nothing);
        if (kind(tree) == TypeKind.BOOLEAN) {
            return wrap("(" + TRACER + "compare(" + site(tree) + ",", left, ",", right, ")" + operator + "0)");
        }
        if (wrapsOnPurpose(tree, operator, left, right)) return super.visitBinary(tree, nothing);
        return wrap(check("of", tree), left, ",'" + operator + "',", right, ")");
    }

    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree tree, Void nothing) {
        ExpressionTree target = tree.getVariable(), value = tree.getExpression();
        String operator = OPERATORS.get(tree.getKind().name().replace("_ASSIGNMENT", ""));
        // The target is read twice, which must do nothing.
        boolean isPlain = !Pattern.compile("\\+\\+|--|=|\\w\\(").matcher(target.toString()).find();
        boolean isChecked = operator != null && isPlain && isInteger(value) && (kind(target) == TypeKind.INT || kind(target) == TypeKind.LONG);
        if (!isChecked || wrapsOnPurpose(tree, operator, target, value)) return super.visitCompoundAssignment(tree, nothing);
        return wrap("", target, operator + "=" + check("into", tree) + target + ",'" + operator + "',", value, ")");
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void nothing) {
        if (tree.getMethodSelect() instanceof MemberSelectTree && tree.getArguments().size() == 1) {
            MemberSelectTree called = (MemberSelectTree) tree.getMethodSelect();
            ExpressionTree left = called.getExpression(), right = tree.getArguments().get(0);
            if (called.getIdentifier().contentEquals("equals") && type(left).equals("java.lang.String") && type(right).equals(type(left))) {
                return wrap(TRACER + "equal(" + site(tree) + ",", left, ",", right, "");
            }
        }
        return super.visitMethodInvocation(tree, nothing);
    }

    /** Puts text before, between and after two operands, in place of their operator. */
    Void wrap(String before, Tree left, String between, Tree right, String after) {
        insert(start(left), before);
        scan(left, null);
        insert(end(left), between).end = start(right);
        scan(right, null);
        insert(end(right), after);
        return null;
    }

    String check(String how, Tree tree) {
        return TRACER + how + (kind(tree) == TypeKind.INT ? "Ints" : "Longs") + "(\"" + file + ":" + line(tree) + "\",";
    }

    /** Whoever takes a remainder means the number not to wrap. */
    boolean wrapsOnPurpose(Tree operation, String operator, Tree left, Tree right) {
        TreePath whole = getCurrentPath();
        while (whole.getParentPath().getLeaf() instanceof ExpressionTree || whole.getParentPath().getLeaf() instanceof VariableTree) {
            whole = whole.getParentPath();
        }
        Tree statement = whole.getLeaf();
        if (statement.toString().contains("%")) return false;
        String target = statement instanceof VariableTree ? ((VariableTree) statement).getName().toString()
                : statement instanceof AssignmentTree || statement instanceof CompoundAssignmentTree ? names(statement).get(0) : "";
        boolean feedsItself = operator.equals("*") && (HASH_FACTOR.matcher(right.toString()).matches() && names(left).contains(target)
                || HASH_FACTOR.matcher(left.toString()).matches() && names(right).contains(target));
        if (feedsItself) hashes.add(target);
        List<String> names = names(operation);
        names.add(target);
        if (method != null) names.add(method.getName().toString());
        return names.stream().anyMatch(name -> hashes.contains(name) || HASH_NAME.matcher(name).matches());
    }

    static List<String> names(Tree tree) {
        List<String> names = new ArrayList<>();
        for (Matcher name = NAME.matcher(tree.toString()); name.find(); ) {
            if (!name.group().equals("this")) names.add(name.group());
        }
        return names;
    }

    /** A label of a `switch`, for one, has to stay a constant. */
    boolean isConstant(Tree tree) {
        if (tree instanceof BinaryTree) return isConstant(((BinaryTree) tree).getLeftOperand()) && isConstant(((BinaryTree) tree).getRightOperand());
        if (tree instanceof UnaryTree) return isConstant(((UnaryTree) tree).getExpression());
        if (tree instanceof ParenthesizedTree) return isConstant(((ParenthesizedTree) tree).getExpression());
        if (tree instanceof TypeCastTree) return isConstant(((TypeCastTree) tree).getExpression());
        Object named = trees.getElement(new TreePath(getCurrentPath(), tree));
        return tree instanceof LiteralTree || named instanceof VariableElement && ((VariableElement) named).getConstantValue() != null;
    }

    boolean isInteger(Tree tree) {
        return type(tree).matches("byte|short|char|int|long|java.lang.(Integer|Long|Character)");
    }

    String type(Tree tree) {
        return String.valueOf(trees.getTypeMirror(new TreePath(getCurrentPath(), tree)));
    }

    TypeKind kind(Tree tree) {
        return trees.getTypeMirror(new TreePath(getCurrentPath(), tree)).getKind();
    }

    int site(Tree tree) {
        sites.add(sites.size() + " " + (method == null ? 0 : start(method)) + " " + line(tree));
        return sites.size() - 1;
    }

    Edit insert(int at, String text) {
        Edit edit = new Edit();
        edit.start = edit.end = at;
        edit.text = text;
        edits.add(edit);
        return edit;
    }

    long line(Tree tree) {
        return unit.getLineMap().getLineNumber(start(tree));
    }

    int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }
}
